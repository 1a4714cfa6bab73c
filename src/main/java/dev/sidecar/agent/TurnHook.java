package dev.sidecar.agent;

import dev.sidecar.permissions.Access;
import java.io.IOException;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Takes part in a turn beside the model. It hears only of calls that were allowed to run. */
public interface TurnHook {
  /** May be called from several threads. An exception cancels the call, and tells the model why. */
  default void beforeCall(String tool, ObjectNode arguments, List<Access> accesses)
      throws ToolException, IOException, InterruptedException {}

  /** What to add to the call's result for the model; often nothing. */
  default String afterCall(Step step) throws IOException, InterruptedException {
    return "";
  }
}
