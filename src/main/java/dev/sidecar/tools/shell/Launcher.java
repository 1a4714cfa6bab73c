package dev.sidecar.tools.shell;

import dev.sidecar.agent.ToolContext;
import dev.sidecar.agent.ToolResult;
import dev.sidecar.base.Dialog;
import dev.sidecar.workspace.shell.Job;
import dev.sidecar.workspace.shell.Shell;
import dev.sidecar.workspace.undo.EarlierCopy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Starts a command in the sandbox unless a person approved it, and offers a way out when the
 * sandbox stops it.
 */
record Launcher(Shell shell) {
  @FunctionalInterface
  interface Follower {
    ToolResult follow(Job job) throws IOException, InterruptedException;
  }

  Job start(String command, Path folder, ToolContext context) throws IOException {
    return context.approved()
        ? shell.startUnconfined(command, folder)
        : shell.start(command, folder, EarlierCopy.holding(folder).stream().toList());
  }

  ToolResult run(String command, Path folder, ToolContext context, Follower follower)
      throws IOException, InterruptedException {
    Job job = start(command, folder, context);
    ToolResult result = follower.follow(job);
    if (!shell.wasBlocked(job, result.text())) {
      return result;
    }
    if (mayRunOutside(command, context.dialog())) {
      return follower.follow(shell.startUnconfined(command, folder));
    }
    return new ToolResult(
        true,
        result.text()
            + "\n"
            + "[The sandbox may have blocked this. Work within the project, or tell the user, who"
            + " can allow it.]",
        result.summary() + ", in the sandbox",
        "");
  }

  static boolean mayRunOutside(String command, Dialog dialog) throws InterruptedException {
    if (!dialog.isInteractive()) {
      dialog.warn(
          "The sandbox may have blocked a command. The sandbox.* settings can allow what it"
              + " needs.");
      return false;
    }
    return dialog
            .choose(
                "The sandbox may have blocked this command. Run it again outside, with all your"
                    + " rights?\n"
                    + command,
                List.of("No", "Yes, this once"))
            .orElse(0)
        == 1;
  }
}
