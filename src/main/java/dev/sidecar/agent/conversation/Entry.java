package dev.sidecar.agent.conversation;

import dev.sidecar.model.Message;
import java.time.Instant;
import java.util.List;

/** One line of a conversation's file. */
sealed interface Entry {
  int VERSION = 1;

  /** The first line. */
  record Header(int version, Instant started) implements Entry {}

  /** The prefix from here on. */
  record Prefixed(Prefix prefix) implements Entry {}

  /** One more message. */
  record Said(Message message) implements Entry {}

  /** What the model sees in place of all earlier messages. */
  record Compacted(List<Message> messages) implements Entry {}

  /** The name that the user gave it. */
  record Named(String name) implements Entry {}
}
