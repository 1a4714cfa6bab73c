package dev.sidecar.agent.intent;

import dev.sidecar.model.Message;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import tools.jackson.databind.node.ObjectNode;

/** Puts one question to a model, with no tools. */
@FunctionalInterface
public interface Asking {
  /**
   * A question, and the talk that led to it.
   *
   * @param thinking whether the model may reason first
   * @param isEnough tells when the rest of an answer is not worth waiting for
   */
  record Inquiry(
      String system,
      List<Message> messages,
      boolean thinking,
      Optional<ObjectNode> schema,
      Predicate<CharSequence> isEnough) {}

  /** Empty if the answer was cut short before it was enough. */
  String ask(Inquiry inquiry) throws InterruptedException;
}
