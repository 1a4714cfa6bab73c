package dev.sidecar.model.http;

import dev.sidecar.config.Configuration;
import dev.sidecar.config.Settings;
import dev.sidecar.model.ModelException;
import java.time.Duration;

/**
 * How long a server may be silent.
 *
 * @param firstToken before a reply begins: loading and reading the prompt are slow on a CPU
 * @param pause once it has begun
 */
public record Timeouts(Duration firstToken, Duration pause) {
  /** A CPU can take many minutes over a long prompt, and a local server that dies hangs up. */
  private static final Duration FIRST_TOKEN_ON_THIS_MACHINE = Duration.ofMinutes(30);

  public static Timeouts from(Configuration configuration, Endpoint server) {
    int pause = configuration.get(Settings.REQUEST_TIMEOUT);
    if (Addresses.isLoopback(server.base()) && !configuration.isSet(Settings.FIRST_TOKEN_TIMEOUT)) {
      return new Timeouts(FIRST_TOKEN_ON_THIS_MACHINE, limit(pause));
    }
    int first = configuration.get(Settings.FIRST_TOKEN_TIMEOUT);
    return new Timeouts(limit(first == 0 ? pause : first), limit(pause));
  }

  ModelException exceeded(boolean begun) {
    String what =
        begun ? "The reply paused for %d s" : "The model did not begin to reply within %d s";
    String key = (begun ? Settings.REQUEST_TIMEOUT : Settings.FIRST_TOKEN_TIMEOUT).key();
    long seconds = (begun ? pause : firstToken).toSeconds();
    return new ModelException(
        ModelException.Kind.OTHER,
        what.formatted(seconds)
            + ". If it is only slow, allow more time: sidecar config set %s %d"
                .formatted(key, seconds * 3));
  }

  private static Duration limit(int seconds) {
    return seconds == 0 ? Http.FOR_EVER : Duration.ofSeconds(seconds);
  }
}
