package dev.sidecar.agent.intent;

import dev.sidecar.base.Resources;
import dev.sidecar.base.Texts;
import dev.sidecar.model.Message;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Asks the model what a request wants, where its wording does not show that. The smallest models
 * give the same answer to every yes-or-no question, but they can name the action with a verb.
 *
 * @param isNew whether a name is that of no file
 * @param mostCharacters how much of the request the model is shown
 */
public record Interpreter(Asking model, Predicate<String> isNew, int mostCharacters) {
  private static final JsonNode TEXTS = Resources.json(Interpreter.class, "interpreter.json");

  /** With {@code hasFiles}, some were read for this request. */
  public Intent read(Wording wording, boolean hasFiles) throws InterruptedException {
    List<String> named = wording.mayAskForANewFile() ? FileNames.in(wording.text()) : List.of();
    List<String> absent =
        named.stream()
            .filter(name -> FileNames.isPlainText(name) || (!hasFiles && FileNames.isSource(name)))
            .filter(isNew)
            .toList();
    boolean isClear =
        wording.asksForAChange()
            ? (hasFiles || wording.isAboutFiles())
                && (absent.isEmpty() || hasFiles || wording.fileToWrite().isPresent())
            : wording.asksForNoChange() && absent.isEmpty();
    String unclear = isClear ? "" : wording.unclearPart();
    Intent.Wish wish = unclear.contains(" ") ? wishIn(unclear) : Intent.Wish.WORDS;
    return new Intent(
        wording,
        wish,
        absent.stream().findFirst().filter(_ -> wish == Intent.Wish.ADD && absent.size() == 1));
  }

  private Intent.Wish wishIn(String words) throws InterruptedException {
    String question =
        TEXTS.required("question").asString().formatted(Texts.headAndTail(words, mostCharacters));
    String answer =
        model.ask(
            new Asking.Inquiry(
                TEXTS.required("system").asString(),
                List.of(Message.User.fromSidecar(question)),
                false,
                Optional.of(schema()),
                _ -> false));
    return Stream.of(Intent.Wish.values())
        .filter(wish -> verbsFor(wish).anyMatch(verb -> answer.contains('"' + verb + '"')))
        .findFirst()
        .orElse(Intent.Wish.WORDS);
  }

  private static ObjectNode schema() {
    return Asking.schemaOf(
        "action", Asking.oneOf(Stream.of(Intent.Wish.values()).flatMap(Interpreter::verbsFor)));
  }

  private static Stream<String> verbsFor(Intent.Wish wish) {
    return TEXTS.required("verbs").required(wish.name()).valueStream().map(JsonNode::asString);
  }
}
