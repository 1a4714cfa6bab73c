package dev.sidecar.tools.shell;

import dev.sidecar.agent.Action;
import dev.sidecar.agent.ToolContext;
import dev.sidecar.agent.ToolException;
import dev.sidecar.agent.ToolResult;
import dev.sidecar.base.Environment;
import dev.sidecar.base.Secrets;
import dev.sidecar.base.Texts;
import dev.sidecar.checks.run.CommandRunner;
import dev.sidecar.permissions.Access;
import dev.sidecar.workspace.Workspace;
import dev.sidecar.workspace.shell.Job;
import dev.sidecar.workspace.shell.Shell;
import dev.sidecar.workspace.undo.History;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;

/**
 * What the shell tools share: running a command for the model, and the jobs that outlast a call.
 */
public final class Commands {
  private static final int MAX_JOBS = 10;

  /** Long enough to see a background job fail to start. */
  private static final Duration FIRST_LOOK = Duration.ofSeconds(1);

  /** Room in a result for the lines that follow the output. */
  private static final int NOTES = 350;

  private final Workspace workspace;
  private final CommandAccesses accesses;
  private final Shell shell;
  private final Launcher launcher;
  private final History history;
  private final Map<String, Job> jobs = new LinkedHashMap<>();
  private int lastId;

  public Commands(Workspace workspace, Environment environment, Shell shell, History history) {
    this.workspace = workspace;
    accesses = new CommandAccesses(workspace, environment, history);
    this.shell = shell;
    launcher = new Launcher(shell);
    this.history = history;
  }

  /** Runs a command where the last one left off. */
  Action run(String command, Duration timeout) throws ToolException {
    return action(
        command,
        nextFolder(),
        context -> {
          String moved = leaveDeletedFolder();
          return launcher.run(
              command,
              shell.folder(),
              context,
              job -> {
                String status = finish(job, timeout, context, true);
                return result(job, moved + status + whereabouts(), context);
              });
        });
  }

  /** Runs a command in the project's root, and leaves the shell's folder and variables alone. */
  Action runAtRoot(String command, Duration timeout) throws ToolException {
    return action(
        command,
        workspace.root(),
        context ->
            launcher.run(
                command,
                workspace.root(),
                context,
                job ->
                    result(
                        job,
                        "Ran: "
                            + Texts.oneLine(command, 100)
                            + "\n"
                            + finish(job, timeout, context, false),
                        context)));
  }

  /**
   * Runs one of Sidecar's own checks, and gives {@code listener} its ending. Nothing outlives it.
   */
  Action runCheck(
      String command, Path folder, Duration timeout, Consumer<CommandRunner.Ending> listener)
      throws ToolException {
    return action(
        command,
        folder,
        context -> {
          CommandRunner.Ending ending =
              check(launcher.start(command, folder, context), timeout, context);
          boolean again =
              ending instanceof CommandRunner.Ending.Sandboxed
                  && Launcher.mayRunOutside(command, context.dialog());
          listener.accept(
              again ? check(shell.startUnconfined(command, folder), timeout, context) : ending);
          return ToolResult.of("", "");
        });
  }

  /** Runs, in the project's root, a command that a tool composed from quoted arguments. */
  public Action runComposed(String command, Duration timeout) throws ToolException {
    Action action = runAtRoot(command, timeout);
    return new Action(
        command,
        action.accesses().stream()
            .map(access -> access instanceof Access.Command ? new Access.Operate(command) : access)
            .toList(),
        action.body());
  }

  Action startInBackground(String command) throws ToolException {
    return action(
        command,
        nextFolder(),
        context -> {
          if (jobs.values().stream().filter(Job::isRunning).count() >= MAX_JOBS) {
            throw new ToolException(
                "%d jobs are running. Stop one first, with command_id and stop=true. %s"
                    .formatted(MAX_JOBS, knownJobs()));
          }
          String moved = leaveDeletedFolder();
          return launcher.run(
              command,
              shell.folder(),
              context,
              job -> {
                awaitOrStop(job, FIRST_LOOK, context);
                return result(job, moved + status(register(job), job), context);
              });
        });
  }

  /** Reports a job's new output, after waiting up to {@code patience} for it to end. */
  Action poll(String id, Duration patience) throws ToolException {
    Job job = job(id);
    return new Action(
        "job " + id,
        List.of(),
        recorded(context -> {
          job.await(patience, context.liveOutput());
          shell.release();
          return result(job, status(id, job), context);
        }));
  }

  Action stop(String id) throws ToolException {
    Job job = job(id);
    return new Action(
        "stop job " + id,
        List.of(),
        context -> {
          job.stop();
          shell.release();
          return ToolResult.of(output(job, context) + "Job " + id + " is stopped.", "stopped");
        });
  }

  private CommandRunner.Ending check(Job job, Duration timeout, ToolContext context)
      throws IOException, InterruptedException {
    try {
      if (!job.await(timeout, context.liveOutput())) {
        return new CommandRunner.Ending.TimedOut(timeout);
      }
      String output = Secrets.mask(job.takeOutput(context.resultLimit()));
      return shell.wasBlocked(job, output)
          ? new CommandRunner.Ending.Sandboxed()
          : new CommandRunner.Ending.Exited(job.exitStatus().orElseThrow(), output);
    } finally {
      job.stop();
      shell.release();
    }
  }

  private Action action(String command, Path folder, Action.Body body) throws ToolException {
    if (command.isBlank() || command.contains("\0")) {
      throw new ToolException("command must be a shell command line, such as ls -la.");
    }
    return new Action(command, accesses.of(command, folder, shell.variables()), recorded(body));
  }

  private Action.Body recorded(Action.Body body) {
    return context -> {
      try (var _ = history.recordCommand(context.dialog())) {
        return body.run(context);
      }
    };
  }

  private String finish(Job job, Duration timeout, ToolContext context, boolean carryOn)
      throws IOException, InterruptedException {
    try {
      if (!awaitOrStop(job, timeout, context)) {
        job.stop();
        return "Timed out after %d s and was stopped. Give a longer timeout, or background=true for a server."
            .formatted(timeout.toSeconds());
      }
      if (carryOn) {
        shell.adopt(job);
      }
      String status = "Exit code " + job.exitStatus().orElseThrow() + ".";
      return job.isRunning() ? status + " " + stillRunning(register(job)) : status;
    } finally {
      shell.release();
    }
  }

  private static boolean awaitOrStop(Job job, Duration timeout, ToolContext context)
      throws InterruptedException {
    try {
      return job.await(timeout, context.liveOutput());
    } catch (InterruptedException e) {
      job.stop();
      throw e;
    }
  }

  private static ToolResult result(Job job, String status, ToolContext context) {
    OptionalInt exit = job.exitStatus();
    return new ToolResult(
        job.wasStopped() || exit.orElse(0) != 0,
        output(job, context) + status,
        job.wasStopped() ? "stopped" : exit.isPresent() ? "exit " + exit.getAsInt() : "running",
        "");
  }

  private static String output(Job job, ToolContext context) {
    String output =
        job.takeOutput(Math.max(context.resultLimit() - NOTES, context.resultLimit() / 2));
    return output.isBlank() ? "(no output)\n" : output.stripTrailing() + "\n";
  }

  private static String status(String id, Job job) {
    return job.isRunning()
        ? stillRunning(id)
        : "Job %s has ended. Exit code %d.".formatted(id, job.exitStatus().orElse(-1));
  }

  private static String stillRunning(String id) {
    return "Job %s is running in the background. Call run_command with command_id=\"%s\" for more output; add stop=true to end it."
        .formatted(id, id);
  }

  private String register(Job job) throws IOException {
    if (job.isRunning()) {
      history.commandLeftRunning();
    }
    String id = Integer.toString(++lastId);
    jobs.put(id, job);
    return id;
  }

  private Job job(String id) throws ToolException {
    Job job = jobs.get(id);
    if (job == null) {
      throw new ToolException(
          "There is no job %s. %s To run something, give command instead."
              .formatted(Texts.oneLine(id, 40), knownJobs()));
    }
    return job;
  }

  private String knownJobs() {
    List<String> running =
        jobs.entrySet().stream()
            .filter(job -> job.getValue().isRunning())
            .map(Map.Entry::getKey)
            .toList();
    return running.isEmpty() ? "None is running." : "Running: " + String.join(", ", running) + ".";
  }

  private Path nextFolder() {
    return Files.isDirectory(shell.folder()) ? shell.folder() : workspace.root();
  }

  private String leaveDeletedFolder() {
    return shell.leaveDeletedFolder()
        ? "The shell's folder had been deleted, so this ran in the project root.\n"
        : "";
  }

  /** Models forget a {@code cd}, and file tools do not follow it. */
  private String whereabouts() {
    return shell.folder().equals(workspace.root())
        ? ""
        : " The shell is now in " + workspace.show(shell.folder()) + ".";
  }
}
