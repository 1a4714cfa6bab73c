package dev.sidecar.agent;

import dev.sidecar.base.Texts;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Gets calls out of the smallest models, which answer a nudge with more prose. They do well at
 * working a change out in words, and then copying it into a call that the server makes them write.
 */
final class Insistence {
  private static final int REQUEST_QUOTED = 500;

  private final FollowThrough followThrough;
  private final String request;
  private final BooleanSupplier constrains;
  private int callsLeft;
  private final Set<String> raised = new HashSet<>();

  Insistence(FollowThrough followThrough, int calls, BooleanSupplier constrains) {
    this.followThrough = followThrough;
    this.request = Texts.headAndTail(followThrough.request(), REQUEST_QUOTED);
    this.constrains = constrains;
    callsLeft = calls;
  }

  /** Such a model answers whatever came last, which would be a file. */
  Next.Ask afterReading() {
    return new Next.Ask(Nudges.text("read").formatted(request), Sampler.Style.FREE);
  }

  Next.Ask afterRunning() {
    return new Next.Ask(Nudges.text("ran").formatted(request), Sampler.Style.FREE);
  }

  /** With tools in reach, it would try the change again and again. */
  Next.Ask afterReadingForAPlan() {
    return followThrough.wantsAChange() && constrains.getAsBoolean()
        ? new Next.Ask(Nudges.text("plan").formatted(request), Sampler.Style.ANSWER)
        : afterReading();
  }

  /** Left to itself, it would retell the change, and forget the other files. */
  Next.Ask afterWriting() {
    return constrains.getAsBoolean()
        ? new Next.Ask(Nudges.text("wrote").formatted(request), Sampler.Style.CONSTRAINED)
        : Next.Ask.AGAIN;
  }

  /** With tools in reach, it would write over its draft with something worse. */
  Next.Ask afterDrafting() {
    return constrains.getAsBoolean() && followThrough.asksForOneChange()
        ? new Next.Ask(Nudges.text("drafted"), Sampler.Style.ANSWER)
        : afterWriting();
  }

  Next afterLapse(FollowThrough.Lapse lapse) {
    Optional<String> owed = followThrough.unwritten();
    // Once something is written, or if no change is offered, the model may be right to stop.
    boolean mayStop =
        owed.isEmpty()
            && (followThrough.wrote()
                || lapse == FollowThrough.Lapse.UNTOUCHED
                || lapse == FollowThrough.Lapse.UNRUN);
    if (mayStop) {
      owed = followThrough.abandoned().filter(path -> !raised.contains(path)).findFirst();
      if (callsLeft == 0
          || !raised.add(owed.orElse(""))
          || (owed.isEmpty() && lapse == FollowThrough.Lapse.ABANDONED)) {
        return new Next.Stop(Outcome.FINISHED, followThrough.shortfall());
      }
    }
    if (callsLeft-- == 0) {
      return new Next.Stop(Outcome.STALLED, lapse.reason);
    }
    String path = owed.map(name -> '"' + name + '"').orElse("...");
    return constrains.getAsBoolean()
        ? new Next.Ask(
            Nudges.text(lapse == FollowThrough.Lapse.UNRUN ? "forcedCommand" : "forced")
                .formatted(request, path),
            Sampler.Style.FORCED)
        : new Next.Ask(Nudges.text(lapse), Sampler.Style.FREE);
  }
}
