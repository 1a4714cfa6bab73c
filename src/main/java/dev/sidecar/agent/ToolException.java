package dev.sidecar.agent;

/** A call that cannot be carried out. The message tells the model what to do next. */
public final class ToolException extends Exception {
  public ToolException(String message) {
    super(message);
  }
}
