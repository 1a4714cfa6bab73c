package dev.sidecar.tools.files;

import dev.sidecar.agent.ToolException;
import dev.sidecar.base.Resources;
import dev.sidecar.workspace.text.Diff;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Spots a comment such as "rest unchanged" that a model wrote in place of real lines. */
final class Placeholders {
  private static final int LONGEST = 160;
  private static final Pattern MARKER =
      Pattern.compile(
          Resources.text(Placeholders.class, "placeholder.regex"),
          Pattern.COMMENTS | Pattern.CASE_INSENSITIVE);

  private Placeholders() {}

  /** Refuses a change that puts a new marker where it drops lines. */
  static void refuse(String before, String after) throws ToolException {
    Set<String> old = before.lines().map(String::strip).collect(Collectors.toSet());
    Optional<String> marker =
        new Diff(before, after)
            .linesThatReplaceOthers()
            .map(String::strip)
            .filter(line -> line.length() <= LONGEST && !old.contains(line))
            .filter(line -> MARKER.matcher(line).matches())
            .findFirst();
    if (marker.isPresent()) {
      throw new ToolException(
          "Nothing was written: \"%s\" would replace real lines. Write out every line that should stay, or use edit_file on only the lines that change."
              .formatted(marker.get()));
    }
  }
}
