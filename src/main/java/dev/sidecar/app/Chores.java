package dev.sidecar.app;

import dev.sidecar.base.Dialog;
import dev.sidecar.base.Environment;
import dev.sidecar.base.Texts;
import dev.sidecar.base.Unattended;
import dev.sidecar.base.UserException;
import dev.sidecar.config.Configuration;
import dev.sidecar.config.Settings;
import dev.sidecar.context.skills.Registries;
import dev.sidecar.embedding.MiniLm;
import dev.sidecar.memory.Memory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** What a chat starts in the background, and never waits for. */
final class Chores implements AutoCloseable {
  private static final Duration GRACE = Duration.ofSeconds(1);

  private final List<Thread> threads = new ArrayList<>();
  private final Dialog dialog;

  @FunctionalInterface
  private interface Chore {
    void run() throws InterruptedException;
  }

  Chores(Dialog dialog) {
    this.dialog = dialog;
  }

  void syncSkills(Registries registries) {
    if (registries.syncsUnasked()) {
      start(() -> {
        registries.sync().forEach(dialog::warn);
        if (!registries.waiting().isEmpty()) {
          dialog.tell(
              "%s from a registry wait for your consent: /skills sync shows them."
                  .formatted(Texts.count(registries.waiting().size(), "skill")));
        }
      });
    }
  }

  /** Only where something would use the model. */
  void fetchEmbeddingModel(Configuration configuration, Environment environment, Memory memory) {
    var model = new MiniLm(configuration.folders(), environment);
    if (!model.isInstalled()
        && environment.get("HF_HUB_OFFLINE").isEmpty()
        && (memory.exists() || configuration.get(Settings.GUIDE_MODE).equals("retrieval"))) {
      dialog.tell(
          "Fetching the embedding model (23 MB) in the background. Until it is here, search is by"
              + " keyword.");
      start(() -> model.install(Unattended.DIALOG));
    }
  }

  @Override
  public void close() {
    threads.forEach(Thread::interrupt);
    try {
      for (Thread thread : threads) {
        thread.join(GRACE);
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private void start(Chore chore) {
    threads.add(
        Thread.startVirtualThread(() -> {
          try {
            chore.run();
          } catch (UserException e) {
            dialog.warn(String.valueOf(e.getMessage()));
          } catch (InterruptedException _) {
            // The chat is over.
          }
        }));
  }
}
