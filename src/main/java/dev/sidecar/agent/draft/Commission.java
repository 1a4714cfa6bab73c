package dev.sidecar.agent.draft;

import static java.util.stream.Collectors.joining;

import dev.sidecar.base.Markdown;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Stream;

/**
 * All that a model is shown for a draft.
 *
 * @param background the notes and the talk that came before the request
 * @param files their texts, by path
 * @param findings what commands printed, and why the last attempt was not accepted
 * @param writable the paths that the draft may write, whether they exist or not
 * @param owed the one of them that it must write
 */
public record Commission(
    List<String> background,
    SequencedMap<String, String> files,
    List<String> findings,
    String request,
    List<String> writable,
    Optional<String> owed) {
  public String question() {
    return Stream.of(
            background.stream(),
            files.entrySet().stream()
                .map(file -> file.getKey() + ":\n" + Markdown.block("", file.getValue())),
            findings.stream(),
            Stream.of(request, Prompts.text("think")))
        .flatMap(parts -> parts)
        .collect(joining("\n\n"));
  }
}
