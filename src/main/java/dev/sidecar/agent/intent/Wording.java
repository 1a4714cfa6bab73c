package dev.sidecar.agent.intent;

import static java.util.Objects.requireNonNull;

import dev.sidecar.base.Resources;
import dev.sidecar.base.Sentences;
import dev.sidecar.model.Message;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What a request's words show by their form alone. */
public record Wording(String text) {
  public static final String CARRY_OUT_THE_PLAN = "Make the changes in that plan.";

  private static final JsonNode PATTERNS = Resources.json(Wording.class, "wording.json");

  /** The words that accept a plan stand for the request that the plan was made for. */
  public static Wording of(String words, List<Message> earlier) {
    return new Wording(
        earlier.reversed().stream()
            .takeWhile(_ -> words.equals(CARRY_OUT_THE_PLAN))
            .flatMap(message ->
                message instanceof Message.User user && user.origin() == Message.Origin.PERSON
                    ? Stream.of(user.text() + "\n\n" + words)
                    : Stream.empty())
            .findFirst()
            .orElse(words));
  }

  /** A question, a request for words, or an order to leave things alone. */
  public boolean asksForNoChange() {
    return !acceptsAPlan() && (matches("noChange", text) || matches("words", text));
  }

  boolean asksForAChange() {
    return acceptsAPlan()
        || (!matches("noChange", text)
            && sentences().stream()
                .anyMatch(sentence ->
                    (matches("change", sentence) || matches("target", sentence))
                        && !isAQuestion(sentence)));
  }

  /**
   * The part that may ask for a change without saying so: what follows the last question, less
   * rules and remarks on what the user will do.
   */
  String unclearPart() {
    return matches("noChange", text)
        ? ""
        : sentences().reversed().stream()
            .takeWhile(sentence -> !isAQuestion(sentence) && !matches("question", sentence))
            .filter(sentence -> !matches("remark", sentence))
            .reduce("", (later, sentence) -> sentence + " " + later)
            .strip();
  }

  /** Whether there is at most one order to change something. */
  public boolean isOneOrder() {
    return pattern("change").matcher(text.replace(CARRY_OUT_THE_PLAN, "")).results().count() <= 1;
  }

  public boolean asksForACommand() {
    return matches("command", text);
  }

  /** "Run x.py, and save what it prints", or "Delete x.py". */
  public boolean startsWithACommand() {
    Matcher command = pattern("command").matcher(text);
    return command.find() && !changesBefore(command.start());
  }

  /**
   * The command in "Run `make`, and ...", where that is the first thing to do. Only the first line
   * counts, up to any colon: what comes after may be pasted from elsewhere.
   */
  public Optional<String> commandToRun() {
    return Sentences.in(text.lines().findFirst().orElse("")).stream()
        .takeWhile(
            sentence -> !prose(sentence).contains(":") && !matches("condition", prose(sentence)))
        .filter(sentence ->
            !asksForNoChange() && !isAQuestion(sentence) && !changesBefore(text.indexOf(sentence)))
        .flatMap(sentence -> pattern("quotedCommand").matcher(sentence).results())
        .map(match ->
            requireNonNull(match.group(match.group("ordered") == null ? "telling" : "ordered")))
        .findFirst();
  }

  /** "Write the total to sum.txt", where the total has to be found first. */
  boolean asksToRecord() {
    return targets().anyMatch(match -> match.group("record") != null);
  }

  /** "Write the total to sum.txt", or "Create sum.py". */
  Optional<String> fileToWrite() {
    return targets().map(match -> requireNonNull(match.group("file"))).findFirst();
  }

  public boolean isAboutFiles() {
    return matches("file", text);
  }

  /** Code in a message may be all that it is about. */
  boolean holdsCode() {
    return text.contains("```");
  }

  private boolean acceptsAPlan() {
    return text.endsWith(CARRY_OUT_THE_PLAN);
  }

  private boolean changesBefore(int position) {
    Matcher change = pattern("change").matcher(text);
    return change.find() && change.start() < position;
  }

  private Stream<MatchResult> targets() {
    return pattern("target").matcher(text).results();
  }

  private List<String> sentences() {
    return Sentences.in(text.replaceAll("(?s)```.*?(```|$)", ""));
  }

  private static String prose(String sentence) {
    return sentence.replaceAll("`[^`]*+`", "");
  }

  private static boolean isAQuestion(String sentence) {
    return sentence.endsWith("?") && !matches("polite", sentence);
  }

  private static boolean matches(String name, String text) {
    return pattern(name).matcher(text).find();
  }

  private static Pattern pattern(String name) {
    return Pattern.compile(PATTERNS.required(name).asString(), Pattern.CASE_INSENSITIVE);
  }
}
