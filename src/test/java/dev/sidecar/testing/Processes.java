package dev.sidecar.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.BooleanSupplier;

/** Waits for things that other processes do. */
public final class Processes {
  private static final int POLLS = 3000;

  private Processes() {}

  /** A zombie, which a container may never reap, has no command and counts as ended. */
  public static void awaitEnd(long pid) throws InterruptedException {
    await(
        "process " + pid + " ends",
        () -> ProcessHandle.of(pid).flatMap(process -> process.info().command()).isEmpty());
  }

  public static void await(String what, BooleanSupplier condition) throws InterruptedException {
    for (int i = 0; i < POLLS && !condition.getAsBoolean(); i++) {
      Thread.sleep(20);
    }
    assertThat(condition.getAsBoolean()).as(what).isTrue();
  }
}
