package dev.sidecar.base;

/** A failure whose message is written for the user: what went wrong, and what to do about it. */
public class UserException extends RuntimeException {
  public UserException(String message) {
    super(message);
  }

  public UserException(String message, Throwable cause) {
    super(message, cause);
  }
}
