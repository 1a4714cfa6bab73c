package dev.sidecar.permissions;

import static java.util.stream.Collectors.joining;

import dev.sidecar.workspace.ProjectPath;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The one permission decision. In order: a denial, a danger, an "ask" rule, then the mode, where an
 * "allow" rule or a grant spares the cautious mode's question.
 *
 * @param rules allow, ask or deny, by tool name
 */
public record Permissions(Mode mode, Map<String, String> rules, Grants grants) {
  private static final String SHELL_TOOL = "run_command";
  private static final int FILES_NAMED = 20;

  public Permissions in(Mode other) {
    return new Permissions(other, rules, grants);
  }

  public Decision decide(String tool, List<Access> accesses) {
    if (isRuled("deny", tool, accesses)) {
      return new Decision.Deny("The toolPermissions setting denies this.");
    }
    boolean changes = !accesses.stream().allMatch(Access.Read.class::isInstance);
    if (mode == Mode.PLAN && changes) {
      return new Decision.Deny("Plan mode only reads. Reply with your plan instead.");
    }
    String dangers =
        accesses.stream().flatMap(access -> danger(access).stream()).collect(joining("\n"));
    if (!dangers.isEmpty() || isRuled("ask", tool, accesses)) {
      return new Decision.Ask(dangers, Optional.empty());
    }
    return switch (mode) {
      case AUTONOMOUS, PLAN -> new Decision.Allow();
      case MANUAL ->
          accesses.isEmpty() ? new Decision.Allow() : new Decision.Ask("", Optional.empty());
      case CAUTIOUS ->
          changes && !"allow".equals(rules.get(tool)) ? byGrants(accesses) : new Decision.Allow();
    };
  }

  /** A rule on the shell binds every tool that runs a command. */
  private boolean isRuled(String rule, String tool, List<Access> accesses) {
    return rule.equals(rules.get(tool))
        || (rule.equals(rules.get(SHELL_TOOL))
            && accesses.stream().anyMatch(Access.Execute.class::isInstance));
  }

  private Decision byGrants(List<Access> accesses) {
    List<Grant> held = grants.list();
    List<Grant> missing =
        accesses.stream()
            .flatMap(access -> grantFor(access).stream())
            .filter(grant -> !held.contains(grant))
            .distinct()
            .toList();
    if (missing.isEmpty()) {
      return new Decision.Allow();
    }
    return new Decision.Ask(
        "", missing.size() == 1 ? Optional.of(missing.getFirst()) : Optional.empty());
  }

  private static Optional<Grant> grantFor(Access access) {
    return switch (access) {
      case Access.Write _ -> Optional.of(new Grant.FileChanges());
      case Access.Execute(String command) -> Optional.of(new Grant.Command(command));
      case Access.Read _, Access.Discard _ -> Optional.empty();
    };
  }

  private static Optional<String> danger(Access access) {
    return switch (access) {
      case Access.Read(ProjectPath path) -> danger(path);
      case Access.Write(ProjectPath path) -> danger(path);
      case Access.Execute _ -> Optional.empty();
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
