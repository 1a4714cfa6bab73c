package dev.sidecar.agent.draft;

import dev.sidecar.base.Markdown;
import dev.sidecar.base.Texts;
import dev.sidecar.model.Message;
import dev.sidecar.model.ToolCall;
import dev.sidecar.syntax.Language;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Puts what a conversation holds into one plain question.
 *
 * @param seenText a file's text, if the model has been shown all of it as it is now
 * @param longestFile in characters; a longer one would not be copied faithfully
 */
public record Commissions(Path root, Function<String, Optional<String>> seenText, int longestFile) {
  private static final Pattern FILE_NAME =
      Pattern.compile("(?<![\\w/.-])\\w[\\w/-]*+(?:\\.[\\w-]++)*?\\.[a-z]{1,5}\\b(?!\\.?[\\w(])");
  private static final int LONGEST_ANSWER = 600;
  private static final int LONGEST_OUTPUT = 1200;

  /**
   * Empty where there is nothing to write, or a file in play cannot be written whole.
   *
   * @param owed the file that the request says to write
   * @param setback why the last attempt was not accepted; often empty
   */
  public Optional<Commission> of(List<Message> messages, Optional<String> owed, String setback) {
    int asked = lastRequestIn(messages);
    if (asked < 0
        || !(messages.get(asked) instanceof Message.User request)
        || !request.images().isEmpty()) {
      return Optional.empty();
    }
    List<Message> before = messages.subList(0, asked);
    List<Message> since = messages.subList(asked, messages.size());
    if (pathsIn(since).anyMatch(path -> exists(path) && draftable(path).isEmpty())) {
      return Optional.empty();
    }
    List<String> names = namesIn(request.text());
    if (names.isEmpty()
        && lastRequestIn(before) >= 0
        && before.get(lastRequestIn(before)) instanceof Message.User previous) {
      names = namesIn(previous.text()); // "Make those changes."
    }
    SequencedMap<String, String> files = filesInPlay(before, since, names);
    List<String> named =
        names.stream()
            .map(name ->
                files.keySet().stream()
                    .filter(path -> isCalled(path, name))
                    .findFirst()
                    .orElse(name))
            .filter(path ->
                files.containsKey(path)
                    || (!exists(path) && (owed.equals(Optional.of(path)) || isSource(path))))
            .toList();
    List<String> required =
        named.stream()
            .filter(path -> owed.filter(name -> isCalled(path, name)).isPresent())
            .toList();
    // Asked to write an answer down, a model would also rewrite the files that it found it in.
    List<String> writable =
        required.isEmpty()
            ? Stream.concat(files.keySet().stream(), named.stream()).distinct().toList()
            : named;
    var findings = new ArrayList<>(lastOutput(since).stream().toList());
    if (!setback.isEmpty()) {
      findings.add(setback);
    }
    return Optional.of(
            new Commission(background(before), files, findings, request.text(), writable, required))
        .filter(_ -> !files.isEmpty() || !required.isEmpty())
        .filter(_ -> !writable.isEmpty());
  }

  private SequencedMap<String, String> filesInPlay(
      List<Message> before, List<Message> since, List<String> names) {
    var files = new LinkedHashMap<String, String>();
    Stream.concat(
            pathsIn(before).filter(path -> names.stream().anyMatch(name -> isCalled(path, name))),
            pathsIn(since))
        .forEach(path -> draftable(path).ifPresent(text -> files.put(path, text)));
    return files;
  }

  /** A fence inside a file would end its code block early. */
  private Optional<String> draftable(String path) {
    return seenText
        .apply(path)
        .filter(text -> text.length() <= longestFile && !text.contains("```"));
  }

  /** Neither "user.name" nor "Node.js" is a file to create. */
  private static boolean isSource(String name) {
    return Language.of(Path.of(name)).isPresent() && !name.matches("[A-Z]\\w*\\.js");
  }

  private boolean exists(String path) {
    return new File(root.toFile(), path).exists();
  }

  private static int lastRequestIn(List<Message> messages) {
    int at = messages.size() - 1;
    while (at >= 0
        && !(messages.get(at) instanceof Message.User user
            && user.origin() == Message.Origin.PERSON)) {
      at--;
    }
    return at;
  }

  private static List<String> namesIn(String text) {
    return FILE_NAME.matcher(text).results().map(MatchResult::group).distinct().toList();
  }

  private static boolean isCalled(String path, String name) {
    return ("/" + path).endsWith("/" + name);
  }

  private static Stream<ToolCall> callsIn(List<Message> messages) {
    return messages.stream()
        .flatMap(message ->
            message instanceof Message.Assistant reply ? reply.calls().stream() : Stream.empty());
  }

  private static Stream<String> pathsIn(List<Message> messages) {
    return callsIn(messages)
        .filter(call -> call.name().endsWith("_file"))
        .map(call -> call.arguments().path("path").asString("").replaceFirst("^\\./", ""))
        .filter(path -> !path.isEmpty())
        .distinct();
  }

  private static Optional<String> lastOutput(List<Message> messages) {
    return callsIn(messages)
        .filter(call -> call.arguments().has("command"))
        .reduce((_, later) -> later)
        .flatMap(call ->
            messages.stream()
                .flatMap(message ->
                    message instanceof Message.Result result && result.callId().equals(call.id())
                        ? Stream.of(Texts.headAndTail(result.text(), LONGEST_OUTPUT))
                        : Stream.empty())
                .findFirst()
                .map(output ->
                    Prompts.text(
                        "output",
                        call.arguments().path("command").asString(""),
                        Markdown.block("", output))));
  }

  private static List<String> background(List<Message> messages) {
    return messages.stream()
        .map(message ->
            switch (message) {
              case Message.User user when user.origin() == Message.Origin.PERSON ->
                  Prompts.text("earlier", user.text());
              case Message.User note ->
                  note.text().matches(Prompts.text("passedOver")) ? "" : note.text();
              case Message.Assistant reply ->
                  reply.calls().isEmpty()
                      ? Prompts.text("answered", Texts.headAndTail(reply.text(), LONGEST_ANSWER))
                      : "";
              case Message.Result _ -> "";
            })
        .filter(text -> !text.isEmpty())
        .toList();
  }
}
