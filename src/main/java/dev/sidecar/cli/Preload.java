package dev.sidecar.cli;

import dev.sidecar.base.Hashes;
import dev.sidecar.config.Settings;
import dev.sidecar.model.providers.Provider;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Loads what nearly every command needs, on a second core, while picocli inspects the commands. */
final class Preload {
  private Preload() {}

  /** Nothing else may load these classes until it is joined, or two initializers could deadlock. */
  static CompletableFuture<@Nullable Void> start() {
    return CompletableFuture.runAsync(
        Preload::load, task -> Thread.ofPlatform().daemon().start(task));
  }

  private static void load() {
    var _ = List.of(Settings.AGENT_MODE, Hashes.sha256(new byte[0]), Provider.all());
  }
}
