package dev.sidecar.model.local;

/**
 * One line of a health report.
 *
 * @param text what was found and, unless all is well, how to mend it
 */
public record Finding(Level level, String topic, String text) {
  /** Only {@code BROKEN} keeps Sidecar from working. */
  public enum Level {
    OK,
    WARNING,
    BROKEN
  }

  public static Finding ok(String topic, String text) {
    return new Finding(Level.OK, topic, text);
  }

  public static Finding warning(String topic, String text) {
    return new Finding(Level.WARNING, topic, text);
  }

  public static Finding broken(String topic, String text) {
    return new Finding(Level.BROKEN, topic, text);
  }
}
