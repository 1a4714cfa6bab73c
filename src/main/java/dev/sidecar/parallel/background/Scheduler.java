package dev.sidecar.parallel.background;

import static java.util.Objects.requireNonNull;

import dev.sidecar.agent.Outcome;
import dev.sidecar.agent.conversation.Passage;
import dev.sidecar.base.AtomicFiles;
import dev.sidecar.base.StoredJson;
import dev.sidecar.base.Texts;
import dev.sidecar.config.Configuration;
import dev.sidecar.config.Folders;
import dev.sidecar.config.OwnFolder;
import dev.sidecar.config.ScheduledTask;
import dev.sidecar.config.Settings;
import dev.sidecar.parallel.Assignment;
import dev.sidecar.parallel.Crew;
import dev.sidecar.parallel.Draft;
import dev.sidecar.parallel.Result;
import dev.sidecar.workspace.PathPattern;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/** Starts the {@code scheduledTasks} when their time comes, or a file that they watch is saved. */
public final class Scheduler {
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT);

  /** Makes a crew for a task. It is called with the floor. */
  @FunctionalInterface
  public interface Hirer {
    Crew hire() throws InterruptedException;
  }

  private final Supplier<Configuration> settings;
  private final Hirer hirer;
  private final Background background;
  private final Floor floor;
  private final Saves saves;
  private final Map<ScheduledTask, ZonedDateTime> lastDue = new HashMap<>();

  public Scheduler(
      Supplier<Configuration> settings,
      Hirer hirer,
      Background background,
      Floor floor,
      Saves saves) {
    this.settings = settings;
    this.hirer = hirer;
    this.background = background;
    this.floor = floor;
    this.saves = saves;
  }

  /** Starts what has come due. A time that was missed more than once counts once. */
  public void tick(ZonedDateTime now) throws InterruptedException {
    List<ScheduledTask> tasks =
        settings.get().get(Settings.SCHEDULED_TASKS).stream()
            .filter(ScheduledTask::enabled)
            .toList();
    Map<String, Instant> saved =
        saves.take(tasks.stream().flatMap(task -> task.onSave().stream()).toList());
    for (ScheduledTask task : tasks) {
      ZonedDateTime last = lastDue.computeIfAbsent(task, _ -> now);
      boolean byClock = task.dueAfter(last).filter(due -> !due.isAfter(now)).isPresent();
      List<String> files =
          saved.keySet().stream().filter(PathPattern.anyOf(task.onSave())).toList();
      if (byClock) {
        lastDue.put(task, now);
      }
      Predicate<Instant> isStillDue =
          started ->
              (byClock
                      && task.dueAfter(started.atZone(now.getZone()))
                          .filter(due -> !due.isAfter(now))
                          .isPresent())
                  || files.stream()
                      .anyMatch(file -> started.isBefore(requireNonNull(saved.get(file))));
      if ((byClock || !files.isEmpty()) && !isRunning(task) && claim(task, now, isStillDue)) {
        try (var _ = floor.take()) {
          start(task, files);
        }
      }
    }
  }

  /** Starts a task at once, enabled or not. The caller has the floor. */
  public void start(ScheduledTask task, List<String> savedFiles) throws InterruptedException {
    Crew crew = hirer.hire();
    Assignment assignment =
        Assignment.of(task.prompt())
            .noting(
                savedFiles.isEmpty()
                    ? ""
                    : Passage.disarm(
                        "[The user has just saved: %s]".formatted(Texts.some(savedFiles))));
    background.start(
        label(task),
        task.prompt(),
        crew,
        run -> deliver(task, run.inShadow(crew, assignment, List.of()), crew));
  }

  private boolean isRunning(ScheduledTask task) {
    return background.unended().stream().anyMatch(run -> run.label().equals(label(task)));
  }

  /** Of several chats in one project, only the first to get here runs the task. */
  private boolean claim(ScheduledTask task, ZonedDateTime now, Predicate<Instant> isStillDue) {
    var claimed = new AtomicBoolean();
    new StoredJson(settings.get().folders().createState().resolve("schedule.json"), 1)
        .update(stored -> {
          ObjectNode started = stored.withObjectProperty("started");
          claimed.set(isStillDue.test(Instant.ofEpochMilli(started.path(task.name()).asLong(0))));
          if (claimed.get()) {
            started.put(task.name(), now.toInstant().toEpochMilli());
          }
        });
    return claimed.get();
  }

  private Result deliver(ScheduledTask task, Result result, Crew crew) throws IOException {
    if (!result.finished() || result.draft().isEmpty() || !crew.mayApply()) {
      return result;
    }
    Draft draft = result.draft().get();
    try (var _ = floor.take()) {
      List<String> unsaved =
          saves.unsaved().stream()
              .filter(PathPattern.anyOf(task.targetPaths()).or(draft.files()::contains))
              .toList();
      if (unsaved.isEmpty()) {
        Result applied = result.applyTo(crew);
        saves.ignore(draft.files());
        return applied;
      }
      return result.ending(
          Outcome.FINISHED,
          "Not applied, because of unsaved edits to %s. The changes are also in %s."
              .formatted(
                  Texts.some(unsaved), writePatch(task, draft, crew.configuration().folders())));
    } catch (InterruptedException _) {
      return result.ending(Outcome.INTERRUPTED, "");
    }
  }

  private static Path writePatch(ScheduledTask task, Draft draft, Folders folders)
      throws IOException {
    var folder = new OwnFolder(folders, "scheduled-patches");
    folder.create();
    String name = Texts.oneLine(task.name(), 40).replaceAll("[^\\w-]+", "-");
    Path patch =
        folder.file(
            "%s-%s.patch".formatted(name, STAMP.format(LocalDateTime.now(ZoneId.systemDefault()))));
    AtomicFiles.write(patch, draft.diff());
    return folders.workspace().relativize(patch);
  }

  private static String label(ScheduledTask task) {
    return "Scheduled task " + task.name();
  }
}
