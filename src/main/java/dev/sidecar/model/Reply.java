package dev.sidecar.model;

import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/**
 * A reply that the backend finished sending. {@code text} is as it came, so it may hold think tags
 * and calls written as text.
 *
 * @param cutOff whether it ended at a length limit
 * @param opaque fields that the backend needs back unchanged; often empty
 */
public record Reply(
    String text,
    String reasoning,
    List<RawCall> calls,
    boolean cutOff,
    Usage usage,
    ObjectNode opaque) {
  public Reply {
    calls = List.copyOf(calls);
  }

  /** Token counts as the backend reported them; 0 where it did not. */
  public record Usage(int promptTokens, int outputTokens) {}
}
