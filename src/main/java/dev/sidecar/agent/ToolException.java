package dev.sidecar.agent;

/** A call that cannot be carried out. The message tells the model what to do next. */
public sealed class ToolException extends Exception {
  /** The user, or a rule of theirs, said no. */
  static final class Denied extends ToolException {
    Denied(String message) {
      super(message);
    }
  }

  public ToolException(String message) {
    super(message);
  }
}
