package dev.sidecar.model;

import dev.sidecar.base.UserException;

/** The backend gave no usable reply. The message holds its own words, and what to do. */
public final class ModelException extends UserException {
  /** The failures that a caller can do something about. */
  public enum Kind {
    /** The prompt does not fit the window. */
    OVERFLOW,
    /** The backend could not parse the call that the model wrote. */
    MALFORMED_CALL,
    MODEL_MISSING,
    UNREACHABLE,
    /** A budget forbids the call. */
    BUDGET,
    OTHER
  }

  private final Kind kind;

  public ModelException(Kind kind, String message) {
    super(message);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }
}
