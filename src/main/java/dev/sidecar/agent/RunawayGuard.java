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

  private static final int SPAN = 2_400;
  private static final int LONGEST_PERIOD = SPAN / 5;

  private final long reasoningLimit;
  private final boolean watchRepeats;
  private final StringBuilder tail = new StringBuilder();
  private long reasoned;

  RunawayGuard(Configuration configuration) {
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
    if (!watchRepeats || tail.append(delta).length() < SPAN + LONGEST_PERIOD) {
      return;
    }
    String recent = tail.delete(0, tail.length() - SPAN).toString();
    for (int period = 1; period <= LONGEST_PERIOD; period++) {
      if (recent.regionMatches(0, recent, period, SPAN - period)) {
        throw new Stopped(new Response.Fault.Rambled());
      }
    }
  }
}
