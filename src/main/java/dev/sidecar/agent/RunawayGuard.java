package dev.sidecar.agent;

import dev.sidecar.agent.conversation.Tokens;
import dev.sidecar.config.Configuration;
import dev.sidecar.config.Settings;

/** Stops a reply that would go on until the window is full. */
final class RunawayGuard {
  /** Unwinds the stream, which closes the connection. */
  static final class Stopped extends RuntimeException {
    final Response.Fault fault;

    Stopped(Response.Fault fault) {
      super(null, null, false, false);
      this.fault = fault;
    }
  }

  private static final int LEAST_REPEATS = 5;

  private final int span;
  private final long reasoningLimit;
  private final boolean watchRepeats;
  private final StringBuilder tail = new StringBuilder();
  private long reasoned;

  /** {@code span} is how many characters must repeat. */
  RunawayGuard(Configuration configuration, int span) {
    this.span = span;
    int cap = configuration.get(Settings.THINKING_CAP);
    reasoningLimit = cap == 0 ? Long.MAX_VALUE : (long) (cap * Tokens.CHARACTERS_EACH);
    watchRepeats = configuration.get(Settings.LOOP_DETECTION);
  }

  void reasoning(String delta) {
    reasoned += delta.length();
    if (reasoned > reasoningLimit) {
      throw new Stopped(new Response.Fault.Overthought());
    }
    prose(delta);
  }

  /** Takes prose only: a file's content may rightly repeat itself. */
  void prose(String delta) {
    int longestPeriod = span / LEAST_REPEATS;
    if (!watchRepeats || tail.append(delta).length() < span + longestPeriod) {
      return;
    }
    String recent = tail.delete(0, tail.length() - span).toString();
    for (int period = 1; period <= longestPeriod; period++) {
      if (recent.regionMatches(0, recent, period, span - period)) {
        throw new Stopped(new Response.Fault.Rambled());
      }
    }
  }
}
