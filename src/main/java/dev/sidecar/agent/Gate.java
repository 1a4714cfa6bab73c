package dev.sidecar.agent;

import static java.util.stream.Collectors.joining;

import dev.sidecar.permissions.Access;
import dev.sidecar.permissions.Decision;
import dev.sidecar.permissions.Grant;
import dev.sidecar.permissions.Permissions;
import java.io.IOException;
import java.util.stream.Stream;

/** Where every call waits for its permission, and for the person if that takes a yes. */
public record Gate(Permissions permissions, Frontend frontend) {
  /** Returns only if the action may run. Otherwise the exception tells the model why not. */
  public void pass(String callId, String tool, Action action)
      throws ToolException, IOException, InterruptedException {
    switch (permissions.decide(tool, action.accesses())) {
      case Decision.Allow _ -> {}
      case Decision.Deny(String reason) -> throw new ToolException("Not allowed. " + reason);
      case Decision.Ask ask -> ask(callId, tool, action, ask);
    }
  }

  private void ask(String callId, String tool, Action action, Decision.Ask ask)
      throws ToolException, IOException, InterruptedException {
    if (!frontend.isInteractive()) {
      String why =
          ask.reason().isEmpty()
              ? "The mode is %s.".formatted(permissions.mode().label())
              : ask.reason();
      throw new ToolException(
          "Not run: it needs approval, and nobody is there to ask. %s\nDo not try another way; say what you would have done."
              .formatted(why));
    }
    var request =
        new ApprovalRequest(
            callId,
            tool,
            subject(action),
            ask.reason(),
            preview(action, ask),
            ask.always().map(Grant::describe));
    switch (frontend.approve(request)) {
      case Approval.Once _ -> {}
      case Approval.Always _ -> ask.always().ifPresent(permissions.grants()::add);
      case Approval.Refused(String feedback) ->
          throw new ToolException(
              feedback.isBlank()
                  ? "The user said no.\nDo not try another way; ask what they want instead."
                  : "The user said no: " + feedback);
    }
  }

  /** The whole command, not the tool's own words for it. */
  private static String subject(Action action) {
    String commands =
        action.accesses().stream()
            .flatMap(access ->
                access instanceof Access.Execute(String command)
                    ? Stream.of(command)
                    : Stream.empty())
            .collect(joining("\n"));
    return commands.isEmpty() ? action.subject() : commands;
  }

  /**
   * A call that is bound to fail goes straight back to the model, unless its file is guarded: then
   * the failure could quote text that the user has not let it read.
   */
  private static String preview(Action action, Decision.Ask ask) throws ToolException, IOException {
    try {
      return action.preview().diff();
    } catch (ToolException e) {
      if (ask.reason().isEmpty()) {
        throw e;
      }
      return "";
    }
  }
}
