package dev.sidecar.parallel.background;

import dev.sidecar.agent.Event;
import dev.sidecar.agent.Frontend;
import dev.sidecar.base.Texts;
import dev.sidecar.config.Settings;
import dev.sidecar.parallel.Assignment;
import dev.sidecar.parallel.Crew;
import dev.sidecar.parallel.Question;
import dev.sidecar.parallel.Result;
import dev.sidecar.parallel.Run;
import dev.sidecar.parallel.Runs;
import dev.sidecar.parallel.Supervisor;
import dev.sidecar.parallel.Unfinished;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadPoolExecutor;

/** Runs that go on beside the chat, a few at once, and report to it. */
public final class Background {
  private final Runs runs;
  private final Frontend person;
  private final Floor floor;
  private final ThreadPoolExecutor slots = Runs.slots(1);
  private final Map<Run, Question> announced = new ConcurrentHashMap<>();
  private volatile boolean lasting;

  public Background(Runs runs, Frontend person, Floor floor) {
    this.runs = runs;
    this.person = person;
    this.floor = floor;
    runs.observe(this::announceQuestion);
  }

  /** Whether the chat stays open. Where it does not, starting a run waits for its end. */
  public void setLasting(boolean lasting) {
    this.lasting = lasting;
  }

  /** Starts an agent whose changes wait for a review. The caller has the floor. */
  public void start(String task, Crew crew) throws InterruptedException {
    Assignment assignment = Assignment.of(task).within(Assignment.SHORT_LEASH);
    start("Background agent", task, crew, run -> run.inShadow(crew, assignment, List.of()));
  }

  void start(String label, String task, Crew crew, Run.Work work) throws InterruptedException {
    slots.setCorePoolSize(crew.configuration().get(Settings.BACKGROUND_CONCURRENT));
    Run run = runs.add(label, task, crew, work);
    if (!lasting) {
      await(run);
      return;
    }
    boolean queued = unended().size() >= slots.getCorePoolSize();
    person.tell(
        "%s %s. /bg %d shows it, and /bg stop %<d stops it."
            .formatted(title(run), queued ? "is queued" : "has started", run.id()));
    var _ =
        run.inBackground()
            .startOn(slots)
            .ended()
            .thenAcceptAsync(result -> post(run, result), Thread::startVirtualThread);
  }

  /** Such as "2 agents, 1 waits for you"; empty while there is none. */
  public String activity() {
    int count = unended().size();
    long waiting = unended().stream().filter(run -> run.question().isPresent()).count();
    return count == 0
        ? ""
        : Texts.count(count, "agent")
            + (waiting == 0 ? "" : ", %d waiting for you: /bg".formatted(waiting));
  }

  public List<Run> unended() {
    return runs.all().stream()
        .filter(run -> run.isInBackground() && run.result().isEmpty())
        .toList();
  }

  /** The run may need the floor, and nothing else is going on. */
  private void await(Run run) throws InterruptedException {
    Result result;
    try (var _ = floor.lend()) {
      result = new Supervisor(person, List.of(run.startOn(slots))).await().getFirst();
    }
    person.show(
        new Event.Report(
            result.toMarkdown(run.label())
                + result.draft().map(draft -> "\n\n" + draft.whereToFind()).orElse("")));
    if (!result.finished()) {
      throw new Unfinished(result.done().outcome(), result.done().reason());
    }
  }

  private void post(Run run, Result result) {
    announced.remove(run);
    if (!lasting) {
      return;
    }
    try (var _ = floor.take()) {
      person.show(
          new Event.Report(
              result.toMarkdown(title(run) + ": " + Texts.oneLine(run.task(), 40))
                  + (result.draft().isEmpty()
                      ? ""
                      : "\n\n`/bg %d` reviews its changes.".formatted(run.id()))));
    } catch (InterruptedException _) {
      // The program is ending.
    }
  }

  private void announceQuestion(Run run) {
    run.question()
        .filter(question -> !question.equals(announced.put(run, question)))
        .ifPresent(question ->
            person.warn(
                "%s waits for you: %s. Answer with /bg %d."
                    .formatted(title(run), Texts.oneLine(question.text(), 80), run.id())));
  }

  private static String title(Run run) {
    return "%s #%d".formatted(run.label(), run.id());
  }
}
