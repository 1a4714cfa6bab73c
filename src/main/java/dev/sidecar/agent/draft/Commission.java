package dev.sidecar.agent.draft;

import static java.util.stream.Collectors.joining;

import dev.sidecar.agent.intent.FileNames;
import dev.sidecar.agent.intent.Wording;
import dev.sidecar.base.Markdown;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Stream;

/**
 * All that a model is shown for a draft.
 *
 * @param background the notes and the talk that came before the request
 * @param files by path
 * @param findings what commands printed, and why the last attempt was not accepted
 * @param rules said again beside the request, since a model heeds what comes last
 * @param writable the paths that the draft may write, whether they exist or not
 * @param owed the one of them that it must write
 */
public record Commission(
    List<String> background,
    SequencedMap<String, Original> files,
    List<String> findings,
    List<String> rules,
    String request,
    List<String> writable,
    Optional<String> owed) {

  public String question() {
    return Stream.of(
            background.stream(),
            files.values().stream()
                .map(file -> file.title() + ":\n" + Markdown.block("", file.text())),
            findings.stream(),
            Stream.of(request),
            rules.stream().map(rule -> Prompts.text("rule", rule)),
            Stream.of(Prompts.text("think")))
        .flatMap(parts -> parts)
        .collect(joining("\n\n"));
  }

  /** Where a new file goes: in a folder that a rule names, if the model's thoughts put it there. */
  String placeFor(String name, String thoughts) {
    return FileNames.in(thoughts).stream()
        .filter(path -> !files.containsKey(name) && path.endsWith("/" + name))
        .filter(path ->
            rules.stream()
                .anyMatch(rule ->
                    rule.contains(path.replace("/" + name, "/")) && !new Wording(rule).isNegated()))
        .findFirst()
        .orElse(name);
  }
}
