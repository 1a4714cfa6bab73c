package dev.sidecar.workspace.shell;

import java.time.Duration;
import java.util.function.Consumer;

/** A terminal that the user can watch. */
public interface Terminal {
  /** What came of a command line. */
  sealed interface Ending {
    record Exited(int status) implements Ending {}

    /** It was stopped. */
    record TimedOut() implements Ending {}

    /** The terminal was closed, or did not tell the status. */
    record Lost() implements Ending {}

    /** Nothing ran. */
    record Unavailable() implements Ending {}
  }

  /**
   * An interrupt stops the command. {@code startup} is how long the terminal may take to be ready.
   */
  Ending run(String line, Duration startup, Duration timeout, Consumer<String> output)
      throws InterruptedException;
}
