package dev.sidecar.commands;

import dev.sidecar.app.Session;
import java.io.IOException;
import java.util.List;

/**
 * The one declaration of a slash command.
 *
 * @param name without the slash
 * @param usage its arguments, for help; empty if it takes none
 * @param suggestions completions for its argument
 */
public record SlashCommand(
    String name, String usage, String description, List<String> suggestions, Handler handler) {
  SlashCommand(String name, String usage, String description, Handler handler) {
    this(name, usage, description, List.of(), handler);
  }

  /** What a front end needs to offer a command or a skill. */
  public record Entry(String name, String usage, String description, List<String> suggestions) {}

  Entry entry() {
    return new Entry(name, usage, description, suggestions);
  }

  /** Carries a command out, and gives its answer in Markdown. */
  @FunctionalInterface
  public interface Handler {
    String run(Session session, String argument) throws InterruptedException, IOException;
  }
}
