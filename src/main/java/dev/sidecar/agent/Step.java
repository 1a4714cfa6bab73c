package dev.sidecar.agent;

import dev.sidecar.permissions.Access;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/**
 * A call and what came of it.
 *
 * @param accesses what it touched, or would have
 */
public record Step(
    String tool, ObjectNode arguments, Reach reach, List<Access> accesses, ToolResult result) {
  /** How far a call got. */
  public enum Reach {
    MALFORMED,
    REFUSED,
    RAN
  }

  boolean writes() {
    return accesses.stream().anyMatch(Access.Write.class::isInstance);
  }

  public boolean onlyReads() {
    return accesses.stream().allMatch(Access.Read.class::isInstance);
  }
}
