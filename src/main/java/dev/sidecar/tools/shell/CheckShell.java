package dev.sidecar.tools.shell;

import dev.sidecar.agent.ToolContext;
import dev.sidecar.agent.ToolException;
import dev.sidecar.base.Dialog;
import dev.sidecar.checks.run.CommandRunner;
import dev.sidecar.permissions.Access;
import dev.sidecar.workspace.shell.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Runs the completion gate's commands the way that the model's are run. */
public record CheckShell(Commands commands, Shell shell) implements CommandRunner {
  /** All that a job keeps: a report needs more of the output than a model does. */
  private static final int OUTPUT = 1 << 19;

  @Override
  public List<Access> accesses(String command, Path folder) throws ToolException {
    return commands.runCheck(command, folder, Duration.ZERO, _ -> {}).accesses();
  }

  @Override
  public Ending run(String command, Path folder, Duration timeout, Dialog dialog)
      throws ToolException, IOException, InterruptedException {
    var endings = new ArrayList<Ending>();
    var _ =
        commands
            .runCheck(command, folder, timeout, endings::add)
            .body()
            .run(new ToolContext(OUTPUT, _ -> {}, dialog));
    return endings.getFirst();
  }

  @Override
  public Path shellFolder() {
    return shell.folder();
  }
}
