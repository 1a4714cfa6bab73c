package dev.sidecar.parallel;

import static java.util.stream.Collectors.joining;

import dev.sidecar.agent.Event;
import dev.sidecar.agent.Lane;
import dev.sidecar.agent.Outcome;
import dev.sidecar.agent.Verdict;
import dev.sidecar.base.Markdown;
import dev.sidecar.base.Texts;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What came of a child agent.
 *
 * @param answer the last thing that its model said
 */
public record Result(Event.Done done, String answer, Verdict verdict, Optional<Draft> draft) {
  private static final int LONGEST_ANSWER_SHOWN = 6_000;

  /** For one that has nothing to show. */
  public static Result of(Outcome outcome, String reason) {
    return new Result(new Event.Done(outcome, reason), "", Verdict.NONE, Optional.empty());
  }

  /** The completion gate lets a child finish only if no check holds it back. */
  public boolean finished() {
    return done.outcome() == Outcome.FINISHED;
  }

  public Result ending(Outcome outcome, String reason) {
    return new Result(new Event.Done(outcome, reason), answer, verdict, draft);
  }

  /** Merges its draft into the project. What comes back has a draft only if a part conflicts. */
  public Result applyTo(Crew crew) {
    Draft changes = draft.orElseThrow();
    List<String> conflicts = crew.apply(changes);
    return conflicts.isEmpty()
        ? new Result(
            new Event.Done(done.outcome(), "Applied: %s.".formatted(changes.describe())),
            answer,
            verdict,
            Optional.empty())
        : ending(Outcome.STALLED, Draft.conflict(conflicts));
  }

  /** Such as "finished · tests passed · 4 lines in 2 files". */
  public String status() {
    return Stream.of(
            done.outcome().label(),
            checks(),
            verdict.mending().mended() > 0 ? "mended " + verdict.mending().mended() : "",
            verdict.alteredTests() ? "altered tests" : "",
            draft.map(Draft::describe).orElse(""))
        .filter(part -> !part.isEmpty())
        .collect(joining(" · "));
  }

  public String toMarkdown(String title) {
    String text =
        Stream.of(
                Stream.of(
                    Markdown.escape(done.reason()),
                    Texts.headAndTail(answer, LONGEST_ANSWER_SHOWN)),
                verdict.notes().stream().map(Markdown::escape))
            .flatMap(parts -> parts)
            .filter(part -> !part.isEmpty())
            .collect(joining("\n\n"));
    return new Lane(title, status(), text).toMarkdown();
  }

  private String checks() {
    return verdict.findings().isEmpty() && draft.isPresent()
        ? "no check ran"
        : verdict.findings().stream()
            .map(each -> each.name() + " " + each.status().label())
            .distinct()
            .collect(joining(", "));
  }
}
