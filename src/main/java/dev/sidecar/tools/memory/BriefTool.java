package dev.sidecar.tools.memory;

import dev.sidecar.agent.Action;
import dev.sidecar.agent.Arguments;
import dev.sidecar.agent.PermissionClass;
import dev.sidecar.agent.Tool;
import dev.sidecar.agent.ToolResult;
import dev.sidecar.base.Environment;
import dev.sidecar.config.Folders;
import dev.sidecar.memory.Brief;
import dev.sidecar.memory.GitActivity;
import dev.sidecar.memory.Handover;
import dev.sidecar.memory.Memory;
import dev.sidecar.model.Parameter;
import dev.sidecar.model.ToolSpec;
import java.util.List;

/** What {@code sidecar brief} prints, for other agents. Sidecar's own gets it unasked. */
public record BriefTool(Memory memory, Folders folders, Environment environment) implements Tool {
  private static final int ITEMS = 10;

  @Override
  public PermissionClass permissionClass() {
    return PermissionClass.READ;
  }

  @Override
  public ToolSpec spec() {
    return ToolSpec.of(
        "brief",
        "Gather what the project's memory and recent history say about a task. Call it before you"
            + " start.",
        Parameter.required("task", Parameter.Type.STRING, "What you are about to do"));
  }

  @Override
  public Action prepare(Arguments arguments) {
    String task = arguments.text("task");
    return new Action(
        task,
        List.of(),
        _ ->
            ToolResult.of(
                Brief.of(
                        task,
                        ITEMS,
                        memory,
                        Handover.load(folders),
                        GitActivity.in(folders.workspace(), environment))
                    .markdown(),
                ""));
  }
}
