package dev.sidecar.workspace.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidecar.base.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Asks git questions, without taking its locks or starting a repository's file monitor. */
public record Git(Environment environment, Path folder) {
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  /** What git printed; empty if it is missing, fails or takes too long. */
  public Optional<String> ask(List<String> words) {
    Optional<Path> program = environment.findProgram("git");
    if (program.isEmpty()) {
      return Optional.empty();
    }
    var builder =
        new ProcessBuilder(
                program.get().toString(),
                "--no-optional-locks",
                "-c",
                "core.fsmonitor=false",
                "-c",
                "safe.bareRepository=explicit")
            .directory(folder.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    builder.command().addAll(words);
    builder.environment().clear();
    builder.environment().putAll(environment.forChildren());
    try {
      Process git = builder.start();
      git.getOutputStream().close();
      CompletableFuture<Process> exit = git.onExit();
      var _ =
          exit.copy()
              .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
              .exceptionally(_ -> git.destroyForcibly());
      String output = new String(git.getInputStream().readAllBytes(), UTF_8);
      return exit.join().exitValue() == 0 ? Optional.of(output) : Optional.empty();
    } catch (IOException _) {
      return Optional.empty();
    }
  }
}
