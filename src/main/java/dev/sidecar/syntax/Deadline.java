package dev.sidecar.syntax;

import java.time.Duration;

/** A moment on the clock of {@link System#nanoTime}. */
record Deadline(long nanos) {
  static Deadline after(Duration time) {
    return new Deadline(System.nanoTime() + time.toNanos());
  }

  boolean hasPassed() {
    return System.nanoTime() - nanos > 0;
  }
}
