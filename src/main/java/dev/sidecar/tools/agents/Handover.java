package dev.sidecar.tools.agents;

import dev.sidecar.agent.Arguments;
import dev.sidecar.agent.ToolContext;
import dev.sidecar.agent.ToolException;
import dev.sidecar.agent.ToolResult;
import dev.sidecar.agent.conversation.Passage;
import dev.sidecar.base.Resources;
import dev.sidecar.base.Texts;
import dev.sidecar.model.Parameter;
import dev.sidecar.parallel.Assignment;
import dev.sidecar.parallel.Parent;
import dev.sidecar.parallel.Result;
import dev.sidecar.parallel.Run;
import java.util.Optional;

/** A task that one agent gives another, and the answer that comes back. */
record Handover(String task, String context) {
  static final Parameter TASK =
      Parameter.required("task", Parameter.Type.STRING, "What to do, and what to report");
  static final Parameter CONTEXT =
      Parameter.optional(
          "context", Parameter.Type.STRING, "What it must know; it cannot see this conversation");

  static Handover of(Arguments arguments) throws ToolException {
    if (arguments.text("task").isBlank()) {
      throw new ToolException("The task is empty.");
    }
    return new Handover(arguments.text("task"), arguments.optionalText("context").orElse(""));
  }

  Assignment assignment() {
    return Assignment.of(task)
        .noting(Resources.text(Handover.class, "handover.md"))
        .noting(Passage.disarm(context));
  }

  static ToolResult answer(String label, Assignment assignment, Parent parent, ToolContext context)
      throws InterruptedException {
    Result result = Run.nested(label, assignment, parent, context.liveOutput(), Optional.empty());
    String answer = Texts.headAndTail(result.answer(), context.resultLimit());
    return result.finished()
        ? ToolResult.of(answer, Texts.oneLine(answer, 60))
        : ToolResult.failure(
            "It did not finish (%s). %s\n%s"
                .formatted(result.done().outcome().label(), result.done().reason(), answer)
                .strip());
  }
}
