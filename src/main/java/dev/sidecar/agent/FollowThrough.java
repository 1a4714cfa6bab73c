package dev.sidecar.agent;

import java.util.Optional;

/** Holds a model's last words against what was asked of it, and what it has done in the turn. */
final class FollowThrough {
  /** A way of stopping short, with the name of its nudge. */
  enum Lapse {
    ANNOUNCED("The model announced a step, but did not take it."),
    HELPLESS("The model asked for files instead of reading them."),
    UNAPPLIED("The model showed code, but changed no file."),
    CLAIMED("The model said that it made a change, but changed no file."),
    UNTOUCHED("The model changed no file.");

    final String reason;

    Lapse(String reason) {
      this.reason = reason;
    }
  }

  private final String request;
  private final boolean aboutFiles;
  private boolean usedTools;
  private boolean acted;
  private boolean wrote;
  private boolean triedToWrite;
  private boolean refused;

  FollowThrough(Prompt prompt) {
    request = prompt.message().text();
    aboutFiles = ReplyHabits.namesAFile(request) || !prompt.openingCalls().isEmpty();
  }

  void note(Step step) {
    usedTools = true;
    triedToWrite |= step.writes();
    refused |= step.reach() == Step.Reach.REFUSED;
    wrote |= step.writes() && !step.result().failed();
    // A command may change files, and so may a tool that lists no access, such as a sub-agent.
    acted |=
        step.accesses().isEmpty() || step.writes() ? !step.result().failed() : !step.onlyReads();
  }

  /** With {@code strict}, only a write that succeeded counts as making the change. */
  Optional<Lapse> lapseIn(String reply, boolean strict) {
    if (ReplyHabits.announcesAStep(reply)) {
      return Optional.of(Lapse.ANNOUNCED);
    }
    if (!usedTools && aboutFiles && ReplyHabits.asksForWhatItCouldRead(reply)) {
      return Optional.of(Lapse.HELPLESS);
    }
    if (wrote || refused || !wantsAFileChanged()) {
      return Optional.empty();
    }
    if (ReplyHabits.showsCode(reply) && (strict || !triedToWrite)) {
      return Optional.of(Lapse.UNAPPLIED);
    }
    if (ReplyHabits.claimsAChange(reply) && !acted) {
      return Optional.of(Lapse.CLAIMED);
    }
    return Optional.of(Lapse.UNTOUCHED).filter(_ -> strict);
  }

  private boolean wantsAFileChanged() {
    return ReplyHabits.asksForAChange(request) && (usedTools || aboutFiles);
  }
}
