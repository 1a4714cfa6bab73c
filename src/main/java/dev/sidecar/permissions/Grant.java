package dev.sidecar.permissions;

/** An "always" that the user gave in this workspace. */
public sealed interface Grant {
  String describe();

  /** Changes to the project's ordinary files. */
  record FileChanges() implements Grant {
    @Override
    public String describe() {
      return "file changes in this workspace";
    }
  }

  /** One command line, to the letter, so that nothing can be chained on to it. */
  record Command(String line) implements Grant {
    @Override
    public String describe() {
      return "the command: " + line;
    }
  }
}
