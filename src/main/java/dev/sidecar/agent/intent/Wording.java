package dev.sidecar.agent.intent;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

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

  private static final int LONGEST_RULE = 400;
  private static final JsonNode PATTERNS = Resources.json(Wording.class, "wording.json");

  /** The words that accept a plan stand for what the user said while it was made. */
  public static Wording of(String words, List<Message> earlier) {
    return new Wording(
        words.equals(CARRY_OUT_THE_PLAN)
            ? Stream.concat(
                    Message.saidByPerson(earlier.subList(startOfPlanning(earlier), earlier.size())),
                    Stream.of(words))
                .collect(joining("\n\n"))
            : words);
  }

  /** The sentences that lay down a rule for later requests too. */
  public Stream<String> lastingRules() {
    return sentences().stream()
        .filter(sentence ->
            sentence.length() <= LONGEST_RULE
                && !isAQuestion(sentence)
                && matches("lastingRule", sentence));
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
   * rules, remarks and a command that Sidecar runs.
   */
  String unclearPart() {
    return matches("noChange", text)
        ? ""
        : afterCommand().sentences().reversed().stream()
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
    Matcher change = pattern("change").matcher(text);
    return command.find() && !(change.find() && change.start() < command.start());
  }

  /** "Run the tests, and fix the code". */
  public boolean changesAfterARun() {
    Matcher command = pattern("command").matcher(text);
    return command.find()
        && command.group("run") != null
        && new Wording(text.substring(command.end())).asksForAChange();
  }

  /**
   * The command in "Run `make`, and ...". It must open the message, and stand alone: any other word
   * might say where, when or how to run it.
   */
  public Optional<String> commandToRun() {
    return orderedCommand().map(match -> requireNonNull(match.group("command")));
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

  /** "No, make it 30". */
  public boolean refersBack() {
    return matches("reference", text);
  }

  /** Code in a message may be all that it is about. */
  boolean holdsCode() {
    return text.contains("```");
  }

  private Optional<MatchResult> orderedCommand() {
    String opening = sentences().stream().findFirst().orElse("");
    return pattern("quotedCommand")
        .matcher(text)
        .results()
        .findFirst()
        .filter(_ ->
            !isAQuestion(opening) && !matches("condition", opening.replaceAll("`[^`]*+`", "")));
  }

  private Wording afterCommand() {
    return new Wording(text.substring(orderedCommand().map(MatchResult::end).orElse(0)));
  }

  /** Where the run of messages begins that each came with the note on plan mode. */
  private static int startOfPlanning(List<Message> messages) {
    int start = messages.size();
    for (int at = messages.size() - 1; at > 0; at--) {
      if (messages.get(at).isFromPerson()) {
        if (!(messages.get(at - 1) instanceof Message.User note
            && note.text().startsWith("[Plan mode:"))) {
          break;
        }
        start = at;
      }
    }
    return start;
  }

  public boolean acceptsAPlan() {
    return text.endsWith(CARRY_OUT_THE_PLAN);
  }

  private Stream<MatchResult> targets() {
    return pattern("target").matcher(text).results();
  }

  private List<String> sentences() {
    return Sentences.in(text.replaceAll("(?s)```.*?(```|$)", ""));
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
