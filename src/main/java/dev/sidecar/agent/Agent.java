package dev.sidecar.agent;

import dev.sidecar.agent.conversation.Conversation;
import dev.sidecar.agent.conversation.Tokens;
import dev.sidecar.auditlog.Logged;
import dev.sidecar.model.Message;
import dev.sidecar.model.ModelException;
import dev.sidecar.model.RawCall;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** The loop: ask the model, run its calls, and go on until it stops or is stopped. */
public final class Agent {
  private final Setup setup;
  private final Conversation conversation;
  private final Budget budget;
  private final ContextWindow window;
  private final Sampler sampler;
  private final AtomicInteger repliesUsed = new AtomicInteger();
  private volatile int repliesAllowed;

  public Agent(Setup setup) {
    this.setup = setup;
    conversation = setup.conversation();
    budget = Budget.of(setup.model().profile(), setup.configuration());
    window = new ContextWindow(setup, budget);
    sampler = new Sampler(setup, window, budget);
  }

  /** Runs one turn. However it ends, the conversation can be continued. */
  public Event.Done run(Prompt prompt, Turn turn) throws InterruptedException {
    var trail =
        new AuditTrail(
            setup.configuration().folders(),
            new Logged.Source(
                conversation.id(),
                setup.caller(),
                setup.model().profile().name(),
                turn.permissions().mode().label()),
            setup.frontend());
    Outcome outcome = Outcome.FAILED;
    try {
      turn.hooks().forEach(hook -> hook.begin(turn.permissions()));
      Event.Done done = loop(prompt, turn, trail);
      outcome = done.outcome();
      if (outcome == Outcome.STALLED || outcome == Outcome.LIMIT) {
        cutShort(turn);
      }
      return done;
    } catch (ModelException | InterruptedException e) {
      outcome = e instanceof InterruptedException ? Outcome.INTERRUPTED : Outcome.FAILED;
      cutShort(turn);
      throw e;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      trail.endRun(outcome);
    }
  }

  private static void cutShort(Turn turn) {
    try {
      for (TurnHook hook : turn.hooks()) {
        hook.cutShort();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Event.Done loop(Prompt prompt, Turn turn, AuditTrail trail)
      throws IOException, InterruptedException {
    List<Message> earlier = List.copyOf(conversation.messages());
    begin(prompt);
    int maxIterations = Math.min(budget.maxIterations(), turn.maxIterations());
    try {
      var own = new OwnCalls(setup, turn, trail, window);
      Opening opening = Opening.of(prompt, earlier, budget, own);
      var followThrough = new FollowThrough(opening, earlier.isEmpty());
      var coach =
          new Coach(
              setup.configuration(),
              budget,
              followThrough,
              new Drafting(setup, budget, window, trail, followThrough),
              turn.permissions(),
              sampler);
      Next.Ask ask = coach.afterOwnCalls(opening.steps());
      repliesAllowed = maxIterations;
      repliesUsed.set(0);
      while (repliesLeft() > 0) {
        charge(1);
        if (!ask.note().isEmpty()) {
          conversation.add(Message.User.fromSidecar("[Sidecar] " + ask.note()));
        }
        Optional<Response> draft = coach.draft();
        Response response = draft.isPresent() ? draft.get() : sampler.next(ask.style(), trail);
        switch (handle(response, coach, own)) {
          case Next.Ask again -> ask = again;
          case Next.Stop(Outcome outcome, String reason) -> {
            return new Event.Done(outcome, reason);
          }
        }
      }
      return new Event.Done(
          Outcome.LIMIT,
          "Stopped after %d replies (%s). Say \"continue\" to go on."
              .formatted(
                  maxIterations,
                  maxIterations < budget.maxIterations()
                      ? "the skill's max-iterations"
                      : "agentMaxIterations"));
    } finally {
      window.keep(List.of());
      conversation.closeOpenCalls();
    }
  }

  /** How many more replies the turn in progress may have. */
  public int repliesLeft() {
    return repliesAllowed - repliesUsed();
  }

  public int repliesUsed() {
    return repliesUsed.get();
  }

  /**
   * Counts replies against the turn in progress, so that a sub-agent is no way around its limit.
   */
  public void charge(int replies) {
    repliesUsed.addAndGet(replies);
  }

  /** Summarises the conversation now. False if that would not make it shorter. */
  public boolean compact() throws InterruptedException {
    return window.summarize();
  }

  public int contextTokens() {
    return window.used();
  }

  public int windowSize() {
    return window.size();
  }

  /** Whether the model may be made to write a file that it did not choose to. */
  public boolean forcesWrites() {
    return budget.forcesCalls() || budget.drafts() > 0;
  }

  /** How much should be read for this model before it is asked. */
  public ReadingLimits readingLimits() {
    return new ReadingLimits(
        budget.filesReadAhead(),
        (long) (window.size() / 8.0 * Tokens.CHARACTERS_EACH),
        budget.drafts() > 0 ? budget.draftedCharacters() : Long.MAX_VALUE);
  }

  private void begin(Prompt prompt) {
    window.requireRoomFor(prompt.message());
    List<Message.User> notes = prompt.context().stream().map(Message.User::fromSidecar).toList();
    notes.forEach(conversation::add);
    window.keep(notes);
    conversation.add(prompt.message());
  }

  private Next handle(Response response, Coach coach, OwnCalls own)
      throws IOException, InterruptedException {
    Turn turn = own.turn();
    if (!response.calls().isEmpty()) {
      List<Step> steps = dispatch(response, turn, own.trail());
      Next next = coach.afterCalls(response, steps);
      if (next.equals(Next.Ask.AGAIN)) {
        next = coach.afterOwnCalls(own.readAfter(steps));
      }
      for (TurnHook hook : turn.hooks()) {
        if (next instanceof Next.Ask ask) {
          next = ask.and(hook.afterReply());
        }
      }
      return next;
    }
    // Servers refuse an empty reply in the history, and dropping it would alter the message before.
    conversation.add(
        response.isEmpty()
            ? Message.Assistant.saying(Response.NOTHING)
            : response.toMessage(List.of()));
    Next next = coach.afterText(response);
    return next instanceof Next.Stop stop && stop.outcome() == Outcome.FINISHED
        ? review(turn, stop, coach)
        : next;
  }

  /** What the smallest models call after a command rests on output that they have made up. */
  private int callsAllowed(Response response) {
    int command = response.calls().stream().map(RawCall::name).toList().indexOf("run_command");
    return budget.forcesCalls() && command >= 0
        ? Math.min(command + 1, budget.burstCap())
        : budget.burstCap();
  }

  private static Next review(Turn turn, Next.Stop finished, Coach coach)
      throws IOException, InterruptedException {
    for (TurnHook hook : turn.hooks()) {
      switch (hook.beforeFinishing()) {
        case Review.Accepted _ -> {}
        case Review.SentBack(String note) -> {
          coach.sentBack(note);
          return new Next.Ask(note, Sampler.Style.FREE);
        }
        case Review.Unverified(String reason) -> {
          return new Next.Stop(Outcome.UNVERIFIED, reason);
        }
      }
    }
    return finished;
  }

  private List<Step> dispatch(Response response, Turn turn, AuditTrail trail)
      throws InterruptedException {
    int burstCap = callsAllowed(response);
    int calls = Math.min(response.calls().size(), burstCap);
    return Dispatcher.run(setup, turn, trail, response, burstCap, window.resultLimit(calls));
  }
}
