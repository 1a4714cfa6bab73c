package dev.sidecar.tools.shell;

import static dev.sidecar.model.Parameter.Type.STRING;
import static dev.sidecar.model.Parameter.optional;

import dev.sidecar.agent.Action;
import dev.sidecar.agent.Arguments;
import dev.sidecar.agent.Tool;
import dev.sidecar.agent.ToolException;
import dev.sidecar.config.Configuration;
import dev.sidecar.config.Settings;
import dev.sidecar.model.ToolSpec;
import dev.sidecar.permissions.Access;
import dev.sidecar.tools.paths.PathArgument;
import dev.sidecar.workspace.Workspace;
import java.time.Duration;

/** Runs the project's tests with the runner that its files point to. */
public final class RunTests implements Tool {
  private final Workspace workspace;
  private final Commands commands;
  private final Configuration configuration;

  public RunTests(Workspace workspace, Commands commands, Configuration configuration) {
    this.workspace = workspace;
    this.commands = commands;
    this.configuration = configuration;
  }

  @Override
  public ToolSpec spec() {
    return ToolSpec.of(
        "run_tests",
        "Run the project's tests from its root. The test runner is detected.",
        optional("command", STRING, "A test command to use instead"),
        optional("file", STRING, "Run only this test file"));
  }

  @Override
  public Action prepare(Arguments arguments) throws ToolException {
    String named = arguments.optionalText("file").orElse("");
    String shown = PathArgument.of(workspace, named).path().shown();
    String file = shown.equals(".") ? "" : shown;
    String command = arguments.optionalText("command").orElse("").strip();
    boolean freeForm = !command.isEmpty();
    if (!freeForm) {
      command =
          Toolchains.testCommand(workspace.root(), file)
              .orElseThrow(() ->
                  new ToolException(
                      "No test runner was recognised in the project root. Give the test command in"
                          + " command."));
    } else if (!file.isEmpty() && !command.contains(named)) {
      command += " " + Toolchains.argument(file);
    }
    Action action =
        commands.runAtRoot(command, Duration.ofSeconds(configuration.get(Settings.BUILD_TIMEOUT)));
    return freeForm ? action.with(Access.ActsAs.SHELL) : action;
  }
}
