package dev.sidecar.agent;

import dev.sidecar.agent.conversation.Conversation;
import dev.sidecar.agent.conversation.Tokens;
import dev.sidecar.agent.draft.Commission;
import dev.sidecar.agent.draft.Commissions;
import dev.sidecar.agent.draft.Drafter;
import dev.sidecar.model.RawCall;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Decides when, in one turn, the next reply is a draft. */
final class Drafting {
  private final Setup setup;
  private final Commissions commissions;
  private final Drafter drafter;
  private final FollowThrough followThrough;
  private final int mostCharacters;
  private final Set<RawCall> sent = new HashSet<>();
  private int draftsLeft;
  private List<RawCall> drafted = List.of();
  private String setback = "";
  private Optional<Commission> last = Optional.empty();

  Drafting(
      Setup setup,
      Budget budget,
      ContextWindow window,
      AuditTrail trail,
      FollowThrough followThrough) {
    this.setup = setup;
    commissions =
        new Commissions(
            setup.configuration().folders().workspace(),
            setup.seenText(),
            budget.draftedCharacters());
    drafter = new Drafter(new Aside("Drafting", setup, window, budget, trail));
    this.followThrough = followThrough;
    // The rest is for the model's thoughts, and for each file twice more.
    mostCharacters = (int) (window.size() / 4.0 * Tokens.CHARACTERS_EACH);
    draftsLeft = budget.drafts();
  }

  /** The next draft is told why the work so far was not accepted. */
  void setBack(String reason) {
    setback = reason;
  }

  void note(List<Step> steps) {
    steps.stream()
        .filter(step -> step.writes() && step.result().failed())
        .findFirst()
        .ifPresent(step -> setBack(step.result().text()));
  }

  /** Empty unless a change is owed, and there is something new to go on. */
  Optional<Response> next() throws InterruptedException {
    if (draftsLeft == 0 || !followThrough.isReadyToWrite()) {
      return Optional.empty();
    }
    Conversation conversation = setup.conversation();
    Optional<Commission> commission =
        commissions
            .of(
                conversation.messages(),
                followThrough.request(),
                followThrough.fileToWrite(),
                setback)
            .filter(each -> each.question().length() <= mostCharacters);
    if (commission.isEmpty() || commission.equals(last)) {
      return Optional.empty();
    }
    last = commission;
    draftsLeft--;
    List<RawCall> calls = drafter.draft(commission.get(), conversation.prefix().standing());
    // An edit that is sent twice is taken to be meant.
    boolean repeatsAnEdit =
        calls.stream().anyMatch(call -> call.name().equals("edit_file") && !sent.add(call));
    drafted = repeatsAnEdit ? List.of() : calls;
    return drafted.isEmpty() ? Optional.empty() : Optional.of(Response.calling(drafted));
  }

  boolean made(Response response) {
    return response.calls().equals(drafted);
  }
}
