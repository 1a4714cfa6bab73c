package dev.sidecar.cli;

import dev.sidecar.agent.Frontend;
import dev.sidecar.base.Environment;
import dev.sidecar.commands.Chat;
import dev.sidecar.config.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that the chat and {@code run} share. */
final class SessionOptions extends SettingOptions {
  @Option(
      names = {"-c", "--continue"},
      description = "Continue the latest conversation.")
  boolean continueLatest;

  @Option(names = "--resume", paramLabel = "NAME", description = "Continue a saved conversation.")
  @Nullable String resume;

  @Option(
      names = {"-y", "--yes"},
      description =
          "Agree to install Ollama, a model, or a registry's skills. It approves no tool call.")
  boolean yes;

  Chat open(Configuration configuration, Environment environment, Frontend frontend) {
    var chat = new Chat(configuration, environment, frontend);
    if (resume != null) {
      chat.resume(resume);
    } else if (continueLatest) {
      chat.resumeLatest();
    }
    return chat;
  }
}
