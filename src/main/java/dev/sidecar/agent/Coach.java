package dev.sidecar.agent;

import dev.sidecar.base.Resources;
import dev.sidecar.config.Configuration;
import dev.sidecar.config.Settings;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/** Judges each reply of one turn: go on, nudge the model, or stop. Every nudge is bounded. */
final class Coach {
  private static final JsonNode NUDGES = Resources.json(Coach.class, "nudges.json");
  private static final int WARN_AT_REPEAT = 3;
  private static final int STOP_AT_REPEAT = 6;
  private static final int CONSTRAIN_AT_MISS = 2;
  private static final Next FINISHED = new Next.Stop(Outcome.FINISHED, "");

  private final Configuration configuration;
  private final Budget budget;
  private final FollowThrough followThrough;
  private final boolean mayChange;
  private final LoopDetector loops = new LoopDetector();

  /** Replies in a row with no call that reached a tool. */
  private int misses;

  private int forced;
  private boolean pressed;

  Coach(Configuration configuration, Budget budget, Prompt prompt, boolean mayChange) {
    this.configuration = configuration;
    this.budget = budget;
    followThrough = new FollowThrough(prompt);
    this.mayChange = mayChange;
  }

  Next afterCalls(Response response, List<Step> steps) {
    if (steps.stream().allMatch(step -> step.reach() == Step.Reach.MALFORMED)) {
      return miss("", Outcome.STALLED, "The model could not form a tool call.");
    }
    misses = 0;
    steps.forEach(followThrough::note);
    if (configuration.get(Settings.LOOP_DETECTION)) {
      // Only a reply that brings nothing new counts, so the least-repeated call decides.
      int repeats = steps.stream().mapToInt(loops::count).min().orElse(0);
      if (repeats >= STOP_AT_REPEAT) {
        return new Next.Stop(
            Outcome.STALLED,
            "The model kept repeating %s with the same result.".formatted(steps.getLast().tool()));
      }
      if (repeats >= WARN_AT_REPEAT) {
        return new Next.Ask(nudge("repeated"), Sampler.Style.FREE);
      }
    }
    // Calls that came whole have run; the model must hear of one after them that did not.
    return response.fault().isPresent()
        ? new Next.Ask(
            "A later call in that reply could not be read, and did not run.", Sampler.Style.FREE)
        : Next.Ask.AGAIN;
  }

  Next afterText(Response response) {
    if (response.fault().isPresent()) {
      return afterFault(response.fault().get());
    }

    if (response.isEmpty()) {
      String reason = "The model's replies were empty.";
      return configuration.get(Settings.NUDGES)
          ? miss(nudge("empty"), Outcome.STALLED, reason)
          : new Next.Stop(Outcome.STALLED, reason);
    }
    return followThrough
        .lapseIn(response.text(), budget.forcedCalls() > 0)
        .filter(_ -> mayChange && configuration.get(Settings.NUDGES))
        .map(this::afterLapse)
        .orElse(FINISHED);
  }

  private Next afterLapse(FollowThrough.Lapse lapse) {
    String nudge = nudge(lapse.name().toLowerCase(Locale.ROOT));
    if (budget.forcedCalls() == 0) {
      return miss(nudge, Outcome.STALLED, lapse.reason);
    }
    // The request may need no change at all, so a model that offers none is pressed only once.
    boolean offersNone = lapse == FollowThrough.Lapse.UNTOUCHED;
    if (offersNone && pressed) {
      return FINISHED;
    }
    pressed |= offersNone;
    if (++forced > budget.forcedCalls()) {
      return new Next.Stop(Outcome.STALLED, lapse.reason);
    }
    return configuration.get(Settings.CONSTRAINED_RETRY)
        ? new Next.Ask(nudge("forced"), Sampler.Style.FORCED)
        : new Next.Ask(nudge, Sampler.Style.FREE);
  }

  private Next afterFault(Response.Fault fault) {
    return switch (fault) {
      case Response.Fault.Damaged(String detail) ->
          miss(
              nudge("damaged") + " " + detail,
              Outcome.STALLED,
              "The model could not form a tool call.");
      case Response.Fault.Rambled _ ->
          miss(nudge("rambled"), Outcome.STALLED, "The model kept repeating itself.");
      case Response.Fault.CutOff _ ->
          retry(
              new Next.Ask(nudge("cutOff"), Sampler.Style.WITHOUT_THINKING),
              Outcome.LIMIT,
              "The model's replies kept hitting the length limit. Raise maxOutputTokens or the"
                  + " window.");
      case Response.Fault.Overthought _ ->
          retry(
              new Next.Ask(nudge("overthought"), Sampler.Style.WITHOUT_THINKING),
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
            ? new Next.Ask((note + " " + nudge("constrained")).strip(), Sampler.Style.CONSTRAINED)
            : new Next.Ask(note, Sampler.Style.FREE),
        outcome,
        reason);
  }

  private Next retry(Next.Ask ask, Outcome outcome, String reason) {
    return ++misses > budget.maxActionReprompts() ? new Next.Stop(outcome, reason) : ask;
  }

  private static String nudge(String name) {
    return NUDGES.required(name).asString();
  }
}
