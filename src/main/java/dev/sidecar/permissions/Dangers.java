package dev.sidecar.permissions;

import static java.util.stream.Collectors.joining;

import dev.sidecar.workspace.ProjectPath;
import java.util.List;
import java.util.Optional;

/** What needs a yes in every mode. */
final class Dangers {
  static final Restriction ALL = Restriction.askingAbout(Dangers::danger);

  private static final int FILES_NAMED = 20;

  private Dangers() {}

  private static Optional<String> danger(Access access) {
    return switch (access) {
      case Access.Read(ProjectPath path) -> danger(path);
      case Access.Write(ProjectPath path) -> danger(path);
      case Access.Execute _, Access.ActsAs _, Access.Remember _ -> Optional.empty();
      case Access.Discard(String what, List<String> files) ->
          Optional.of("This can discard uncommitted work (%s).%s".formatted(what, atRisk(files)));
    };
  }

  private static Optional<String> danger(ProjectPath path) {
    return switch (path.zone()) {
      case ORDINARY -> Optional.empty();
      case OUTSIDE -> Optional.of(path + " is outside the workspace.");
      case GIT -> Optional.of(path + " belongs to git itself.");
      case RIGHTS -> Optional.of(path + " controls what Sidecar may do or run.");
      case SECRET -> Optional.of(path + " may hold secrets.");
    };
  }

  private static String atRisk(List<String> files) {
    String more =
        files.size() > FILES_NAMED ? " and %d more".formatted(files.size() - FILES_NAMED) : "";
    return files.isEmpty()
        ? ""
        : files.stream().limit(FILES_NAMED).collect(joining(", ", " At risk: ", more));
  }
}
