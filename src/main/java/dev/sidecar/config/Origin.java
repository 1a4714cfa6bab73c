package dev.sidecar.config;

import java.nio.file.Path;
import java.util.List;

/**
 * Where a shadow comes from.
 *
 * @param folders the real project's
 * @param top the folder that was copied: the repository's root, or else the workspace
 * @param copy the shadow's counterpart of {@code top}
 * @param shared the real folders into which the shadow links, instead of holding copies
 */
public record Origin(Folders folders, Path top, Path copy, List<Path> shared) {
  public Origin {
    shared = List.copyOf(shared);
  }

  /** The shadow's counterpart of a real path. A path outside the project stays as it is. */
  public Path twin(Path path) {
    return path.startsWith(top) ? copy.resolve(top.relativize(path)) : path;
  }

  public boolean shares(Path path) {
    return shared.stream().anyMatch(path::startsWith);
  }
}
