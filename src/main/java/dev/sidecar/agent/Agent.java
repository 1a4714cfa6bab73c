package dev.sidecar.agent;

import dev.sidecar.agent.conversation.Conversation;
import dev.sidecar.agent.conversation.Prefix;
import dev.sidecar.model.Message;
import dev.sidecar.permissions.Permissions;
import java.util.List;

/** The loop: ask the model, run its calls, and go on until it stops or is stopped. */
public final class Agent {
  private final Setup setup;
  private final Conversation conversation;
  private final Budget budget;
  private final ContextWindow window;
  private final Sampler sampler;

  public Agent(Setup setup) {
    this.setup = setup;
    conversation = setup.conversation();
    budget = Budget.of(setup.model().profile(), setup.configuration());
    window = new ContextWindow(setup, budget);
    sampler = new Sampler(setup, window);
  }

  /** Runs one turn. However it ends, the conversation can be continued. */
  public Event.Done run(Prompt prompt, Permissions permissions) throws InterruptedException {
    begin(prompt);
    var gate = new Gate(permissions, setup.frontend());
    var coach =
        new Coach(setup.configuration(), budget, prompt.message().text(), permissions.mode());
    try {
      if (!prompt.openingCalls().isEmpty()) {
        dispatch(Response.calling(prompt.openingCalls()), gate);
      }
      Next.Ask ask = Next.Ask.AGAIN;
      for (int iteration = 0; iteration < budget.maxIterations(); iteration++) {
        if (!ask.note().isEmpty()) {
          conversation.add(Message.User.fromSidecar("[Sidecar] " + ask.note()));
        }
        switch (handle(sampler.next(ask.style()), coach, gate)) {
          case Next.Ask again -> ask = again;
          case Next.Stop(Outcome outcome, String reason) -> {
            return new Event.Done(outcome, reason);
          }
        }
      }
      return new Event.Done(
          Outcome.LIMIT,
          "Stopped after %d replies (agentMaxIterations). Say \"continue\" to go on."
              .formatted(budget.maxIterations()));
    } finally {
      conversation.closeOpenCalls();
    }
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

  private void begin(Prompt prompt) {
    Prefix current = setup.prefix().get();
    if (!current.basis().equals(conversation.prefix().basis())) {
      conversation.usePrefix(current);
    }
    window.requireRoomFor(prompt.message());
    prompt.context().forEach(note -> conversation.add(Message.User.fromSidecar(note)));
    conversation.add(prompt.message());
  }

  private Next handle(Response response, Coach coach, Gate gate) throws InterruptedException {
    if (!response.calls().isEmpty()) {
      return coach.afterCalls(response, dispatch(response, gate));
    }
    // Servers refuse an empty reply in the history, and dropping it would alter the message before.
    conversation.add(
        response.text().isBlank() ? Message.Assistant.saying("…") : response.toMessage(List.of()));
    return coach.afterText(response);
  }

  private List<Step> dispatch(Response response, Gate gate) throws InterruptedException {
    int calls = Math.min(response.calls().size(), budget.burstCap());
    return Dispatcher.run(setup, gate, response, budget.burstCap(), window.resultLimit(calls));
  }
}
