package dev.sidecar.agent.draft;

import static java.util.stream.Collectors.joining;

import dev.sidecar.base.Json;
import dev.sidecar.model.RawCall;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What a draft replaces: a file's text, or some lines of one that is too long. */
public record Original(String path, String text, boolean isPart) {

  private static final Pattern DECORATOR = Pattern.compile("(?<![\\w.])@\\w++");

  /** The first of these outside comments and decorators is the definition's name. */
  private static final Pattern NAME = Pattern.compile("\\b\\w++\\(");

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

  /**
   * Whether the draft may be something other than this part, changed. A whole file has a guard of
   * its own, which knows what the user asked to remove.
   */
  boolean isDoubtful(String draft) {

    boolean cannotBeShifted =
        !indentOf(draft).equals(indentOf(text))
            && text.lines().anyMatch(line -> !line.isBlank() && !line.startsWith(indentOf(text)));
    return isPart
        && (new Shrinkage(text, draft).isSuspicious()
            || cannotBeShifted
            || !firstWord(draft).equals(firstWord(text))
            || !DECORATOR.matcher(text).results().map(MatchResult::group).allMatch(draft::contains)
            || !NAME.matcher(text.replaceAll("(?m)^\\s*[@#/*].*", ""))
                .results()
                .limit(1)
                .map(MatchResult::group)
                .allMatch(draft::contains));
  }

  private static String firstWord(String code) {
    return code.strip().split("[\\s(]", 2)[0];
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
