package dev.sidecar.parallel;

import dev.sidecar.agent.Event;
import dev.sidecar.agent.Outcome;
import dev.sidecar.base.Texts;
import java.util.List;

/** Ends a command that has said all that it had to say, but did not get all of its work done. */
public final class Unfinished extends RuntimeException {
  private final Outcome outcome;

  public Unfinished(Outcome outcome, String reason) {
    super(reason);
    this.outcome = outcome;
  }

  /** Returns only if every one has finished. */
  public static void unlessAllFinished(List<Result> results, String noun) {
    List<Result> others = results.stream().filter(result -> !result.finished()).toList();
    if (!others.isEmpty()) {
      // Only an interrupt of the command itself counts as one.
      Outcome first = others.getFirst().done().outcome();
      throw new Unfinished(
          first == Outcome.INTERRUPTED ? Outcome.FAILED : first,
          "%d of %s did not finish.".formatted(others.size(), Texts.count(results.size(), noun)));
    }
  }

  public Event.Done done() {
    return new Event.Done(outcome, String.valueOf(getMessage()));
  }
}
