package dev.sidecar.workspace.sandbox;

import java.nio.file.Path;

/**
 * What a confined command may do with a real path and all under it. The rest can be read.
 *
 * @param source what it finds there, where the platform can show one folder in another's place
 */
record Mount(Path path, Right right, Path source) {
  Mount(Path path, Right right) {
    this(path, right, path);
  }

  enum Right {
    WRITE,
    READ,
    NONE
  }
}
