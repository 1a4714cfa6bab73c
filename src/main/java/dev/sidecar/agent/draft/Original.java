package dev.sidecar.agent.draft;

import static java.util.stream.Collectors.joining;

import dev.sidecar.base.Json;
import dev.sidecar.base.Texts;
import dev.sidecar.model.RawCall;
import java.util.Optional;

/** What a draft replaces: a file's text, or some lines of one that is too long. */
public record Original(String path, String text, boolean isPart) {
  private static final int LINES_FREELY_DROPPED = 3;

  /** What the model hears it called. */
  String title() {
    return isPart ? Prompts.text("part", path) : path;
  }

  /** Empty if nothing would change. */
  Optional<RawCall> replacedBy(String draft) {
    String replacement = isPart ? reindented(draft) : draft;
    if (replacement.strip().lines().toList().equals(text.strip().lines().toList())) {
      return Optional.empty();
    }
    return Optional.of(
        isPart
            ? new RawCall(
                "edit_file",
                Json.object()
                    .put("path", path)
                    .put("search", text)
                    .put("replace", replacement)
                    .toString())
            : creating(path, replacement));
  }

  /** A whole file has a guard of its own, which knows what the user asked to remove. */
  boolean mayBeCutShortIn(String draft) {
    long lines = Texts.nonBlankLines(text);
    return isPart && lines - Texts.nonBlankLines(draft) > Math.max(LINES_FREELY_DROPPED, lines / 4);
  }

  static RawCall creating(String path, String content) {
    return new RawCall(
        "write_file", Json.object().put("path", path).put("content", content).toString());
  }

  /** A method tends to come back at the margin. */
  private String reindented(String draft) {
    String given = indentOf(draft);
    String wanted = indentOf(text);
    return draft
        .lines()
        .map(line ->
            line.isBlank() || !line.startsWith(given)
                ? line
                : wanted + line.substring(given.length()))
        .collect(joining("\n", "", "\n"));
  }

  private static String indentOf(String code) {
    String first = code.lines().filter(line -> !line.isBlank()).findFirst().orElse("");
    return first.substring(0, first.length() - first.stripLeading().length());
  }
}
