package dev.sidecar.permissions;

import dev.sidecar.workspace.ProjectPath;

/** Something that a call would touch. Permission is decided on these, before any of it happens. */
public sealed interface Access {
  /** Reads a file, or lists or searches a folder. */
  record Read(ProjectPath path) implements Access {}

  /** Creates, changes or deletes a file. */
  record Write(ProjectPath path) implements Access {}

  /** Runs a shell command line. */
  record Execute(String command) implements Access {}
}
