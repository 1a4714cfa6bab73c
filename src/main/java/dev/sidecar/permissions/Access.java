package dev.sidecar.permissions;

import dev.sidecar.workspace.ProjectPath;
import java.util.List;

/** Something that a call would touch. Permission is decided on these, before any of it happens. */
public sealed interface Access {
  /** Reads a file, or lists or searches a folder. */
  record Read(ProjectPath path) implements Access {}

  /** Creates, changes or deletes a file. */
  record Write(ProjectPath path) implements Access {}

  /** Runs a shell command line. */
  record Execute(String command) implements Access {}

  /** Does the job of another tool, whose rules so bind it: {@code git push} acts as git_push. */
  record ActsAs(String tool) implements Access {
    /** Marks a command that the model wrote, and gave to a tool other than the shell. */
    public static final ActsAs SHELL = new ActsAs("run_command");
  }

  /** Adds to the project's memory. */
  record Remember() implements Access {}

  /**
   * Throws away uncommitted work through git, which needs a yes in every mode.
   *
   * @param what the part of the command line that does it, such as {@code git reset --hard}
   * @param files the files or stashes that would be lost; empty where git cannot tell
   */
  record Discard(String what, List<String> files) implements Access {
    public Discard {
      files = List.copyOf(files);
    }
  }
}
