package dev.sidecar.workspace;

import java.nio.file.Path;

/**
 * A path that a model named, with every symbolic link followed.
 *
 * @param real absolute; it need not exist
 * @param shown the real path for people and models: relative with forward slashes inside the
 *     workspace, else absolute
 */
public record ProjectPath(Path real, String shown, Zone zone) {
  /** What kind of place a path is. All but the first need the user's yes. */
  public enum Zone {
    ORDINARY,
    /** Outside the workspace. */
    OUTSIDE,
    /** Git's own files, where a write can run code or lose history. */
    GIT,
    /** Files that say what Sidecar may do, or what it runs. */
    RIGHTS,
    /** Files that usually hold credentials. */
    SECRET
  }

  @Override
  public String toString() {
    return shown;
  }
}
