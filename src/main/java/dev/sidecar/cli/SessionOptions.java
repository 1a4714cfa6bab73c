package dev.sidecar.cli;

import dev.sidecar.agent.Frontend;
import dev.sidecar.base.Environment;
import dev.sidecar.base.UserException;
import dev.sidecar.commands.Chat;
import dev.sidecar.config.Configuration;
import dev.sidecar.config.Flags;
import dev.sidecar.config.Settings;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The flags that the chat and {@code run} share. */
final class SessionOptions {
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      description = "cautious, autonomous, manual, plan, or a custom mode.")
  @Nullable String mode;

  @Option(names = "--provider", paramLabel = "NAME", description = "ollama or openai-compat.")
  @Nullable String provider;

  @Option(names = "--base-url", paramLabel = "URL", description = "The backend's address.")
  @Nullable String baseUrl;

  @Option(names = "--model", paramLabel = "NAME", description = "The model.")
  @Nullable String model;

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = "Any setting, for this run only.")
  Map<String, String> settings = new LinkedHashMap<>();

  @Option(
      names = {"-c", "--continue"},
      description = "Continue the latest conversation.")
  boolean continueLatest;

  @Option(names = "--resume", paramLabel = "NAME", description = "Continue a saved conversation.")
  @Nullable String resume;

  @Option(
      names = {"-y", "--yes"},
      description = "Agree to install Ollama and a model. It approves no tool call.")
  boolean yes;

  /** The flags over the files. A wrong flag is a usage error; a wrong file is not. */
  Configuration configure(Invocation invocation) {
    var flags = new Flags();
    try {
      settings.forEach((key, value) ->
          flags.add(
              Settings.find(key).orElseThrow(() -> new UserException(Settings.unknown(key))),
              value,
              "--set"));
      Optional.ofNullable(mode).ifPresent(value -> flags.add(Settings.AGENT_MODE, value, "--mode"));
      Optional.ofNullable(provider)
          .ifPresent(value -> flags.add(Settings.PROVIDER, value, "--provider"));
      Optional.ofNullable(baseUrl)
          .ifPresent(value -> flags.add(Settings.BASE_URL, value, "--base-url"));
      Optional.ofNullable(model).ifPresent(value -> flags.add(Settings.MODEL, value, "--model"));
    } catch (UserException e) {
      throw new CommandLine.ParameterException(command.commandLine(), e.getMessage(), e);
    }
    try {
      return Configuration.load(invocation.folders(), flags);
    } catch (Flags.Wrong e) {
      throw new CommandLine.ParameterException(command.commandLine(), e.getMessage(), e);
    }
  }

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
