package dev.sidecar.app;

import dev.sidecar.agent.Tool;
import dev.sidecar.base.Environment;
import dev.sidecar.config.Configuration;
import dev.sidecar.tools.files.DeleteFile;
import dev.sidecar.tools.files.EditFile;
import dev.sidecar.tools.files.ReadFile;
import dev.sidecar.tools.files.ReadLedger;
import dev.sidecar.tools.files.WriteFile;
import dev.sidecar.tools.search.Grep;
import dev.sidecar.tools.search.ListDirectory;
import dev.sidecar.tools.search.SearchFiles;
import dev.sidecar.tools.shell.Commands;
import dev.sidecar.tools.shell.RunCommand;
import dev.sidecar.tools.shell.RunTests;
import dev.sidecar.workspace.Workspace;
import dev.sidecar.workspace.shell.Shell;
import java.util.List;

/** One conversation's hold on the workspace: its tools, and the processes that they start. */
public final class Workbench implements AutoCloseable {
  private final Workspace workspace;
  private final ReadLedger ledger = new ReadLedger();
  private final Shell shell;
  private final List<Tool> tools;

  public Workbench(Configuration configuration, Environment environment, String conversationId) {
    workspace = new Workspace(configuration.folders());
    shell =
        new Shell(
            workspace.root(),
            environment,
            configuration.folders().state().resolve(conversationId + ".crashed"));
    var commands = new Commands(workspace, environment, shell);
    tools =
        List.of(
            new ReadFile(workspace, ledger),
            new EditFile(workspace, ledger),
            new WriteFile(workspace, ledger),
            new DeleteFile(workspace, ledger),
            new ListDirectory(workspace),
            new SearchFiles(workspace),
            new Grep(workspace),
            new RunCommand(commands, configuration),
            new RunTests(workspace, commands, configuration));
  }

  public Workspace workspace() {
    return workspace;
  }

  public List<Tool> tools() {
    return tools;
  }

  /**
   * Call when earlier reads have left the model's context: it must read a file again to replace it.
   */
  public void forgetReads() {
    ledger.forget();
  }

  /** Ends every process that the tools started. They also end if the JVM does, however it does. */
  @Override
  public void close() {
    shell.close();
  }
}
