package dev.sidecar.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Turns Ctrl+C and SIGTERM into an interrupt, and gives the turn a moment to end in order. */
final class StopSignal implements AutoCloseable {
  private static final int GRACE_SECONDS = 5;

  private final CountDownLatch ended = new CountDownLatch(1);
  private final Thread hook;

  /** Watches over the current thread until closed. */
  StopSignal() {
    Thread worker = Thread.currentThread();
    hook = new Thread(() -> stop(worker));
    Runtime.getRuntime().addShutdownHook(hook);
  }

  @Override
  public void close() {
    ended.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException e) {
      // The signal has come, and the JVM exits with its status.
    }
  }

  private void stop(Thread worker) {
    worker.interrupt();
    try {
      var _ = ended.await(GRACE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
