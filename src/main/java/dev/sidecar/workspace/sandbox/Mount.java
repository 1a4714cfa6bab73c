package dev.sidecar.workspace.sandbox;

import java.nio.file.Path;

/** What a confined command may do with a real path and all under it. The rest can be read. */
record Mount(Path path, Right right) {
  enum Right {
    WRITE,
    READ,
    NONE
  }
}
