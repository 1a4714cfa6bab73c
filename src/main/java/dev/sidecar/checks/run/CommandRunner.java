package dev.sidecar.checks.run;

import dev.sidecar.agent.ToolException;
import dev.sidecar.base.Dialog;
import dev.sidecar.permissions.Access;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** The way that the model's commands take, for Sidecar's own checks. */
public interface CommandRunner {
  /** How a command ended. */
  sealed interface Ending {
    /** It ran to its end. */
    record Exited(int status, String output) implements Ending {}

    /** It was stopped at its time limit. */
    record TimedOut(Duration limit) implements Ending {}

    /** It failed because of the sandbox, and so says nothing about the code. */
    record Sandboxed() implements Ending {}
  }

  /** All that the command would touch, for the permission decision. */
  List<Access> accesses(String command, Path folder) throws ToolException;

  /** Call it only once that decision allows it. */
  Ending run(String command, Path folder, Duration timeout, Dialog dialog)
      throws ToolException, IOException, InterruptedException;

  /** Where the model's next command will start. */
  Path shellFolder();
}
