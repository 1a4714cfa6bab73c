package dev.sidecar.model;

import dev.sidecar.base.Json;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** One entry of a conversation, as a model sees it. */
public sealed interface Message {
  /** Who wrote a message that has the user's role. */
  enum Origin {
    PERSON,
    SIDECAR
  }

  default boolean isFromPerson() {
    return this instanceof User user && user.origin() == Origin.PERSON;
  }

  /** The words of the person's own messages, in order. */
  static Stream<String> saidByPerson(List<Message> messages) {
    return messages.stream().filter(Message::isFromPerson).map(message -> ((User) message).text());
  }

  /** A message in the user's role. */
  record User(String text, List<Image> images, Origin origin) implements Message {

    public User {
      images = List.copyOf(images);
    }

    public static User fromPerson(String text) {
      return new User(text, List.of(), Origin.PERSON);
    }

    public static User fromSidecar(String text) {
      return new User(text, List.of(), Origin.SIDECAR);
    }
  }

  /**
   * A reply. Calls that the model wrote as text are in {@code calls}, not in {@code text}.
   *
   * @param opaque fields that the backend needs back unchanged; often empty
   */
  record Assistant(String text, String reasoning, List<ToolCall> calls, ObjectNode opaque)
      implements Message {
    public Assistant {
      calls = List.copyOf(calls);
    }

    public static Assistant saying(String text) {
      return new Assistant(text, "", List.of(), Json.object());
    }
  }

  /** The answer to one call. */
  record Result(String callId, String tool, String text, boolean failed) implements Message {}
}
