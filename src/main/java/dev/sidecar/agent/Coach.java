package dev.sidecar.agent;

import dev.sidecar.config.Configuration;
import dev.sidecar.config.Settings;
import dev.sidecar.permissions.Mode;
import dev.sidecar.permissions.Permissions;
import java.util.List;
import java.util.Optional;

/** Judges each reply of one turn: go on, nudge the model, or stop. Every nudge is bounded. */
final class Coach {

  private static final int WARN_AT_REPEAT = 3;
  private static final int STOP_AT_REPEAT = 6;
  private static final int CONSTRAIN_AT_MISS = 2;

  private final Configuration configuration;
  private final Budget budget;
  private final FollowThrough followThrough;
  private final Optional<Insistence> insistence;
  private final boolean mayChange;
  private final boolean isPlanning;
  private final Drafting drafting;
  private final LoopDetector loops = new LoopDetector();

  /** Replies in a row with no call that reached a tool. */
  private int misses;

  Coach(
      Configuration configuration,
      Budget budget,
      FollowThrough followThrough,
      Drafting drafting,
      Permissions permissions,
      Sampler sampler) {
    this.configuration = configuration;
    this.budget = budget;
    this.followThrough = followThrough;
    this.drafting = drafting;
    insistence =
        budget.forcesCalls() && configuration.get(Settings.NUDGES)
            ? Optional.of(
                new Insistence(
                    followThrough,
                    budget.forcedCalls(),
                    () -> configuration.get(Settings.CONSTRAINED_RETRY) && sampler.takesSchemas()))
            : Optional.empty();
    mayChange = permissions.mayChangeFiles();
    isPlanning = permissions.mode() == Mode.PLAN;
  }

  /** What to ask after calls that Sidecar made in the model's name. */
  Next.Ask afterOwnCalls(List<Step> steps) {
    followThrough.note(steps);
    if (insistence.isEmpty() || steps.isEmpty() || followThrough.wasRefused()) {
      return Next.Ask.AGAIN;
    }
    if (steps.stream().map(Deed::of).anyMatch(Deed::ranACommand)) {
      return insistence.get().afterRunning();
    }
    return isPlanning && steps.stream().anyMatch(step -> step.tool().equals("read_file"))
        ? insistence.get().afterReadingForAPlan()
        : insistence.get().afterReading();
  }

  Optional<Response> draft() throws InterruptedException {
    return mayChange ? drafting.next() : Optional.empty();
  }

  void sentBack(String note) {
    drafting.setBack(note);
    followThrough.sentBack();
  }

  Next afterCalls(Response response, List<Step> steps) {
    if (steps.stream().allMatch(step -> step.reach() == Step.Reach.MALFORMED)) {
      return miss("", Outcome.STALLED, "The model could not form a tool call.");
    }
    misses = 0;
    followThrough.note(steps);
    drafting.note(steps);
    if (configuration.get(Settings.LOOP_DETECTION)) {
      // Only a reply that brings nothing new counts, so the least-repeated call decides.
      int repeats = steps.stream().mapToInt(loops::count).min().orElse(0);
      if (repeats >= STOP_AT_REPEAT) {
        return new Next.Stop(
            Outcome.STALLED,
            "The model kept repeating %s with the same result.".formatted(steps.getLast().tool()));
      }
      if (repeats >= WARN_AT_REPEAT) {
        return new Next.Ask(Nudges.text("repeated"), Sampler.Style.FREE);
      }
    }
    // Calls that came whole have run; the model must hear of one after them that did not.
    if (response.fault().isPresent()) {
      return new Next.Ask(
          "A later call in that reply could not be read, and did not run.", Sampler.Style.FREE);
    }
    Step last = steps.getLast();
    return insistence
        .filter(_ -> last.writes() && !last.result().failed())
        .map(
            drafting.made(response) && steps.stream().noneMatch(step -> step.result().failed())
                ? Insistence::afterDrafting
                : Insistence::afterWriting)
        .orElse(Next.Ask.AGAIN);
  }

  Next afterText(Response response) {
    if (response.fault().isPresent()) {
      return afterFault(response.fault().get());
    }

    if (response.isEmpty()) {
      String reason = "The model's replies were empty.";
      return configuration.get(Settings.NUDGES)
          ? miss(Nudges.text("empty"), Outcome.STALLED, reason)
          : new Next.Stop(Outcome.STALLED, reason);
    }
    followThrough.hear(response.text());
    return followThrough
        .lapseIn(response.text(), insistence.isPresent())
        .filter(_ -> mayChange && configuration.get(Settings.NUDGES))
        .map(this::afterLapse)
        .orElse(Next.Stop.FINISHED);
  }

  private Next afterLapse(FollowThrough.Lapse lapse) {
    return insistence.isPresent()
        ? insistence.get().afterLapse(lapse)
        : miss(Nudges.text(lapse), Outcome.STALLED, lapse.reason);
  }

  private Next afterFault(Response.Fault fault) {
    return switch (fault) {
      case Response.Fault.Damaged(String detail) ->
          miss(
              Nudges.text("damaged") + " " + detail,
              Outcome.STALLED,
              "The model could not form a tool call.");
      case Response.Fault.Rambled _ ->
          miss(Nudges.text("rambled"), Outcome.STALLED, "The model kept repeating itself.");
      case Response.Fault.CutOff _ ->
          retry(
              new Next.Ask(Nudges.text("cutOff"), Sampler.Style.WITHOUT_THINKING),
              Outcome.LIMIT,
              "The model's replies kept hitting the length limit. Raise maxOutputTokens or the"
                  + " window.");
      case Response.Fault.Overthought _ ->
          retry(
              new Next.Ask(Nudges.text("overthought"), Sampler.Style.WITHOUT_THINKING),
              Outcome.LIMIT,
              "The model kept reasoning past scaffolding.thinkingCap.");
    };
  }

  /** The model should have made a call. If words did not help, the server enforces the form. */
  private Next miss(String note, Outcome outcome, String reason) {
    boolean constrain =
        misses + 1 >= CONSTRAIN_AT_MISS && configuration.get(Settings.CONSTRAINED_RETRY);
    return retry(
        constrain
            ? new Next.Ask(
                (note + " " + Nudges.text("constrained")).strip(), Sampler.Style.CONSTRAINED)
            : new Next.Ask(note, Sampler.Style.FREE),
        outcome,
        reason);
  }

  private Next retry(Next.Ask ask, Outcome outcome, String reason) {
    return ++misses > budget.maxActionReprompts() ? new Next.Stop(outcome, reason) : ask;
  }
}
