package dev.sidecar.model.http;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Signed reasoning that a service no longer accepts. What it signs afterwards is still sent back.
 */
final class StaleReasoning {
  private final Set<JsonNode> refused = ConcurrentHashMap.newKeySet();

  /** Gives up on all the reasoning in a request, and says whether there was any. */
  boolean forget(ObjectNode request) {
    boolean found =
        refused.addAll(
            lists(request)
                .flatMap(JsonNode::valueStream)
                .filter(StaleReasoning::isReasoning)
                .toList());
    removeFrom(request);
    return found;
  }

  void removeFrom(ObjectNode request) {
    if (!refused.isEmpty()) {
      lists(request).forEach(blocks -> blocks.removeIf(refused::contains));
    }
  }

  private static Stream<ArrayNode> lists(ObjectNode request) {
    return Stream.concat(
            Stream.of(request.path("input")),
            request
                .path("messages")
                .valueStream()
                .flatMap(message ->
                    Stream.of(message.path("content"), message.path("reasoning_details"))))
        .filter(JsonNode::isArray)
        .map(ArrayNode.class::cast);
  }

  private static boolean isReasoning(JsonNode block) {
    return block.has("reasoningContent")
        || block.path("type").asString("").matches("(redacted_)?thinking|reasoning(\\..+)?");
  }
}
