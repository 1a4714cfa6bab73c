package dev.sidecar.parallel;

import java.util.List;
import dev.sidecar.base.Texts;
/**
 * Changes that wait in a shadow.
 *
 * @param files relative to the workspace
 * @param diff in the unified format
 */
public record Draft(String shadow, List<String> files, String diff, int linesAdded, int linesRemoved) {
  public int size() {
    return linesAdded + linesRemoved;
  }

  /** Such as "2 files, +3 -1". */
  public String describe() {
    return "%s, +%d -%d".formatted(Texts.count(files.size(), "file"), linesAdded, linesRemoved);
  }

  public static String conflict(List<String> files) {
    return "The project has other changes to the same lines of %s, so those stay pending.".formatted(Texts.some(files));
  }

  /** Says in Markdown how to get at it. */
  public String whereToFind() {
    return "`sidecar changes diff --shadow %s` shows the changes, and `accept` applies them.".formatted(shadow);
  }
}
