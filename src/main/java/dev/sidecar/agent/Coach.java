package dev.sidecar.agent;

import dev.sidecar.base.Resources;
import dev.sidecar.config.Configuration;
import dev.sidecar.config.Settings;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Judges each reply of one turn: go on, nudge the model, or stop. Every nudge is bounded. */
final class Coach {
  private static final JsonNode NUDGES = Resources.json(Coach.class, "nudges.json");
  private static final int WARN_AT_REPEAT = 3;
  private static final int STOP_AT_REPEAT = 6;
  private static final int CONSTRAIN_AT_MISS = 2;

  private final Configuration configuration;
  private final Budget budget;
  private final String request;
  private final boolean mayChange;
  private final LoopDetector loops = new LoopDetector();

  /** Replies in a row with no call that reached a tool. */
  private int misses;

  private boolean usedTools;
  private boolean triedToChange;

  Coach(Configuration configuration, Budget budget, String request, boolean mayChange) {
    this.configuration = configuration;
    this.budget = budget;
    this.request = request;
    this.mayChange = mayChange;
  }

  Next afterCalls(Response response, List<Step> steps) {
    if (steps.stream().noneMatch(Step::wellFormed)) {
      return miss("", Outcome.STALLED, "The model could not form a tool call.");
    }
    misses = 0;
    usedTools = true;
    triedToChange |= steps.stream().anyMatch(Step::writes);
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
    String text = response.text();
    if (text.isBlank()) {
      return idle("empty", "The model's replies were empty.");
    }
    if (mayChange && configuration.get(Settings.NUDGES)) {
      if (ReplyHabits.announcesAStep(text)) {
        return idle("announced", "The model announced a step, but did not take it.");
      }
      if (!usedTools
          && ReplyHabits.namesAFile(request)
          && ReplyHabits.asksForWhatItCouldRead(text)) {
        return idle("helpless", "The model asked for files instead of reading them.");
      }
      if (ReplyHabits.showsCode(text) && !triedToChange && wantsAFileChanged()) {
        return idle("unapplied", "The model showed code, but changed no file.");
      }
    }
    return new Next.Stop(Outcome.FINISHED, "");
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

  private boolean wantsAFileChanged() {
    return ReplyHabits.asksForAChange(request) && (usedTools || ReplyHabits.namesAFile(request));
  }

  private Next idle(String nudge, String reason) {
    return configuration.get(Settings.NUDGES)
        ? miss(nudge(nudge), Outcome.STALLED, reason)
        : new Next.Stop(Outcome.STALLED, reason);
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
