package dev.sidecar.commands;

import static java.util.stream.Collectors.joining;

import dev.sidecar.agent.conversation.Prefix;
import dev.sidecar.agent.conversation.Tokens;
import dev.sidecar.app.Session;
import dev.sidecar.base.Markdown;
import dev.sidecar.model.Message;
import java.util.LinkedHashMap;
import java.util.List;

/** Commands about what the model sees. */
final class ContextCommands {
  private static final int BAR_WIDTH = 30;

  private ContextCommands() {}

  static List<SlashCommand> table() {
    return List.of(
        new SlashCommand(
            "compact", "", "Summarise the conversation to make room", ContextCommands::compact),
        new SlashCommand(
            "context", "", "Show what fills the context window", ContextCommands::context),
        new SlashCommand(
            "prompt",
            "",
            "Show the system prompt and the declared tools",
            ContextCommands::prompt));
  }

  static String compact(Session session, String unused) throws InterruptedException {
    return session.compact() ? "" : "The conversation is too short to gain from compacting.";
  }

  static String prompt(Session session, String unused) {
    Prefix prefix = session.prefix();
    return Markdown.block("text", prefix.system())
        + prefix.tools().stream()
            .map(tool -> "- " + Markdown.code(tool.signature()))
            .collect(joining("\n", "\n\nDeclared tools:\n\n", ""));
  }

  static String context(Session session, String unused) throws InterruptedException {
    int window = session.model().profile().window();
    Prefix prefix = session.prefix();
    var parts = new LinkedHashMap<String, Integer>();
    parts.put("System prompt", Tokens.of(prefix.system()));
    parts.put("Tools", Tokens.of(prefix) - Tokens.of(prefix.system()));
    session
        .conversation()
        .messages()
        .forEach(message -> parts.merge(kind(message), Tokens.of(message), Integer::sum));

    // The backend's own count is known only for the whole, so the parts are scaled to it.
    int estimate = parts.values().stream().mapToInt(Integer::intValue).sum();
    int used = session.conversation().isEmpty() ? estimate : session.status().contextTokens();
    int filled = Math.clamp((long) BAR_WIDTH * used / window, 0, BAR_WIDTH);
    return "`%s%s` about %,d of %,d tokens (%d%%)\n\n%s"
        .formatted(
            "█".repeat(filled),
            "░".repeat(BAR_WIDTH - filled),
            used,
            window,
            100L * used / window,
            Markdown.table(
                List.of("Part", "Tokens"),
                parts.entrySet().stream()
                    .map(part ->
                        List.of(
                            part.getKey(),
                            "%,d".formatted((long) part.getValue() * used / estimate)))
                    .toList()));
  }

  private static String kind(Message message) {
    return switch (message) {
      case Message.User user ->
          user.origin() == Message.Origin.PERSON ? "Your messages" : "Sidecar's notes";
      case Message.Assistant _ -> "Replies";
      case Message.Result _ -> "Tool results";
    };
  }
}
