package dev.sidecar.model;

import java.time.Duration;

/**
 * Hears a reply as it streams, on the thread that asked for it. An unchecked exception from a
 * listener closes the connection and reaches the caller.
 */
public interface ReplyListener {
  default void text(String delta) {}

  default void reasoning(String delta) {}

  /** A piece of a call's arguments, which may never become whole. */
  default void arguments(String delta) {}

  /**
   * The attempt gave no reply, but the backend worked on it, and bills that.
   *
   * @param usage what is known of it
   */
  default void unfinished(Reply.Usage usage) {}

  /** The attempt failed and another follows after {@code wait}: what was heard so far is void. */
  default void retrying(String reason, Duration wait) {}

  /** Something about the backend that the user should know. */
  default void warning(String message) {}
}
