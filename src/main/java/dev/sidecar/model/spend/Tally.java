package dev.sidecar.model.spend;

import dev.sidecar.model.ChatModel;
import dev.sidecar.model.ChatRequest;
import dev.sidecar.model.ForwardingListener;
import dev.sidecar.model.ForwardingModel;
import dev.sidecar.model.Reply;
import dev.sidecar.model.ReplyListener;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The calls of one session, turn by turn. Those of its sub-agents count in the turn that is open.
 */
public final class Tally {
  /** A message, and the calls that followed it. */
  public record Turn(String words, List<Charge> charges) {}

  private final List<Turn> turns = new CopyOnWriteArrayList<>();
  private volatile Optional<Tally> parent = Optional.empty();

  public void reportTo(Tally other) {
    parent = Optional.of(other);
  }

  public void beginTurn(String words) {
    turns.add(new Turn(words, new CopyOnWriteArrayList<>()));
  }

  /** Those that called a model. */
  public List<Turn> turns() {
    return turns.stream().filter(turn -> !turn.charges.isEmpty()).toList();
  }

  public List<Charge> charges() {
    return turns.stream().flatMap(turn -> turn.charges.stream()).toList();
  }

  public ChatModel counting(ChatModel model) {
    return new ForwardingModel(model) {
      @Override
      public Reply chat(ChatRequest request, ReplyListener listener) throws InterruptedException {
        Reply reply =
            super.chat(
                request,
                new ForwardingListener(listener) {
                  @Override
                  public void unfinished(Reply.Usage usage) {
                    add(new Charge(Instant.now(), profile().name(), usage));
                    super.unfinished(usage);
                  }
                });
        add(new Charge(Instant.now(), profile().name(), reply.usage()));
        return reply;
      }
    };
  }

  private synchronized void add(Charge charge) {
    if (turns.isEmpty()) {
      beginTurn("");
    }
    turns.getLast().charges.add(charge);
    parent.ifPresent(above -> above.add(charge));
  }
}
