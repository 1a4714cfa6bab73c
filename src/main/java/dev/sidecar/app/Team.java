package dev.sidecar.app;

import dev.sidecar.config.Configuration;
import dev.sidecar.config.ErrorLog;
import dev.sidecar.config.Settings;
import dev.sidecar.model.ChatModel;
import dev.sidecar.model.ModelProfile;
import dev.sidecar.model.local.Backends;
import dev.sidecar.parallel.Crew;
import dev.sidecar.parallel.Recorder;
import dev.sidecar.parallel.Runs;
import dev.sidecar.parallel.Servers;
import dev.sidecar.parallel.arena.Arena;
import dev.sidecar.parallel.arena.Ratings;
import dev.sidecar.parallel.background.Background;
import dev.sidecar.parallel.background.Floor;
import dev.sidecar.parallel.background.Saves;
import dev.sidecar.parallel.background.Scheduler;
import dev.sidecar.parallel.facets.Facets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The agents that work beside a chat. This is what a dashboard or a panel builds on: nothing here
 * asks a question, and any thread may call it.
 */
public final class Team implements AutoCloseable {
  private static final Duration TICK = Duration.ofSeconds(3);

  private final Session session;
  private final Runs runs = new Runs();
  private final Floor floor = new Floor();
  private final Background background;
  private final Saves saves;
  private final Scheduler scheduler;
  private final Thread clock = Thread.ofVirtual().unstarted(this::keepTime);

  Team(Session session) {
    this.session = session;
    background = new Background(runs, session.frontend(), floor);
    saves = new Saves(session.project().workspace());
    scheduler = new Scheduler(session::configuration, this::crew, background, floor, saves);
  }

  public Runs runs() {
    return runs;
  }

  public Saves saves() {
    return saves;
  }

  /** As the files are now. One that cannot be used is reported to the chat. */
  public Facets facets() {
    Path root = session.project().workspace().root();
    return new Facets(
        session.configuration(),
        session.environment(),
        problem -> session.frontend().warn(problem.describe(root)));
  }

  /** The caller closes it. */
  public Arena arena(List<String> models) throws InterruptedException {
    Configuration configuration = session.configuration();
    configuration.require(Settings.ARENA_ENABLED);
    return new Arena(
        Arena.lineUp(models, session.modelsInUse().available()),
        configuration,
        session.environment(),
        session.frontend());
  }

  public Ratings ratings() {
    return new Ratings(session.configuration().folders());
  }

  /** For the one who has the floor. Reaching the model may take first-run set-up. */
  public Crew crew() throws InterruptedException {
    return ShadowCrew.of(session);
  }

  public Floor floor() {
    return floor;
  }

  public Background background() {
    return background;
  }

  public Scheduler scheduler() {
    return scheduler;
  }

  /** A connection for a turn whose requests may have to queue behind those of background runs. */
  Optional<ChatModel> connectIfBusy(ModelProfile model) throws InterruptedException {
    Configuration configuration = session.configuration();
    return background.unended().isEmpty() || !Servers.isLocal(configuration)
        ? Optional.empty()
        : Optional.of(
            Backends.connect(
                Servers.alongside(configuration, model, UnaryOperator.identity()),
                session.environment(),
                Recorder.silent(session.frontend())));
  }

  /** For a chat that stays open: runs go on in the background, and the schedule is kept. */
  synchronized void start() {
    if (clock.getState() == Thread.State.NEW) {
      background.setLasting(true);
      clock.start();
    }
  }

  @Override
  public void close() {
    background.setLasting(false);
    clock.interrupt();
    runs.close();
  }

  private void keepTime() {
    try {
      while (true) {
        try {
          scheduler.tick(ZonedDateTime.now(ZoneId.systemDefault()));
        } catch (RuntimeException e) {
          session
              .project()
              .warnOnce(
                  "A scheduled task did not start. "
                      + new ErrorLog(session.configuration().folders()).explain(e));
        }
        Thread.sleep(TICK);
      }
    } catch (InterruptedException _) {
      // The chat is over.
    }
  }
}
