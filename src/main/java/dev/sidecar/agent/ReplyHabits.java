package dev.sidecar.agent;

import static java.util.Objects.requireNonNull;

import dev.sidecar.base.Resources;
import dev.sidecar.base.Sentences;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Recognises the ways in which a weak model stops short. The patterns are for English. */
final class ReplyHabits {
  private static final JsonNode PATTERNS = Resources.json(ReplyHabits.class, "habits.json");

  private static final int ENDING = 400;

  private ReplyHabits() {}

  /** "Now I will edit the file." as the last thing said. */
  static boolean announcesAStep(String reply) {
    String ending = reply.substring(Math.max(0, reply.length() - ENDING)).strip();
    String last = Sentences.in(ending).stream().reduce("", (_, later) -> later);
    return matches("announcement", last) && !matches("offer", last);
  }

  /** "Please paste the file." */
  static boolean asksForWhatItCouldRead(String reply) {
    return matches("helpless", reply);
  }

  /** "I have fixed the function." */
  static boolean claimsAChange(String reply) {
    return matches("claim", reply) && !matches("noClaim", reply);
  }

  static boolean showsCode(String reply) {
    return reply.contains("```");
  }

  /** A question, a request for words, or an order to leave things alone. */
  static boolean asksForNoChange(String request) {
    return matches("noChange", request) || matches("words", request);
  }

  static boolean asksForAChange(String request) {
    return !matches("noChange", request)
        && Sentences.in(request.replaceAll("(?s)```.*?(```|$)", "")).stream()
            .anyMatch(sentence ->
                (matches("change", sentence) || matches("target", sentence))
                    && (!sentence.endsWith("?") || matches("polite", sentence)));
  }

  static long changesAskedFor(String request) {
    return pattern("change").matcher(request).results().count();
  }

  static boolean asksForACommand(String request) {
    return matches("command", request);
  }

  /** "Write the total to sum.txt", where the total has to be found first. */
  static boolean asksToRecord(String request) {
    return pattern("target")
        .matcher(request)
        .results()
        .anyMatch(match -> match.group("record") != null);
  }

  /** "Run x.py, and save what it prints", or "Delete x.py". */
  static boolean startsWithACommand(String request) {
    Matcher command = pattern("command").matcher(request);
    Matcher change = pattern("change").matcher(request);
    return command.find() && !(change.find() && change.start() < command.start());
  }

  /** "Write the total to sum.txt", or "Create sum.py". */
  static Optional<String> fileToWrite(String request) {
    return pattern("target")
        .matcher(request)
        .results()
        .map(match -> requireNonNull(match.group("file")))
        .findFirst();
  }

  static boolean isAboutFiles(String request) {
    return matches("file", request);
  }

  private static boolean matches(String name, String text) {
    return pattern(name).matcher(text).find();
  }

  private static Pattern pattern(String name) {
    return Pattern.compile(PATTERNS.required(name).asString(), Pattern.CASE_INSENSITIVE);
  }
}
