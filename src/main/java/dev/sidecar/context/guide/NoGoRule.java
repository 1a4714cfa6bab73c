package dev.sidecar.context.guide;

import dev.sidecar.workspace.PathPattern;
import java.util.List;
import java.util.Set;

/**
 * What one line under a "No-go" heading forbids.
 *
 * @param words the line, as it was written
 */
public record NoGoRule(
    int line, String words, PathPattern paths, List<PathPattern> exceptions, Set<Act> forbidden) {
  /** Deleting counts as changing. */
  public enum Act {
    READ,
    CHANGE,
    CREATE
  }

  boolean forbids(Act act, String path) {
    return forbidden.contains(act)
        && paths.matches(path)
        && exceptions.stream().noneMatch(exception -> exception.matches(path));
  }
}
