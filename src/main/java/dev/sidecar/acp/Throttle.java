package dev.sidecar.acp;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Runs something soon after it is asked for, once for all the asking meanwhile. */
final class Throttle {
  private static final Executor SOON =
      CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS);

  private final Runnable work;
  private final AtomicBoolean asked = new AtomicBoolean();

  Throttle(Runnable work) {
    this.work = work;
  }

  void ask() {
    if (!asked.getAndSet(true)) {
      SOON.execute(this::flush);
    }
  }

  /** Runs it now, if it is due. */
  synchronized void flush() {
    if (asked.getAndSet(false)) {
      work.run();
    }
  }
}
