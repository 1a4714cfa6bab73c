package dev.sidecar.commands;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sidecar.agent.Event;
import dev.sidecar.agent.Frontend;
import dev.sidecar.agent.Outcome;
import dev.sidecar.app.Session;
import dev.sidecar.app.Status;
import dev.sidecar.base.Environment;
import dev.sidecar.config.Configuration;
import dev.sidecar.config.ErrorLog;
import dev.sidecar.config.Trust;
import dev.sidecar.model.Message;
import dev.sidecar.model.ModelException;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A session as a front end uses it: input goes in, and events come out. */
public final class Chat implements AutoCloseable {
  /** A slash and one word. "/usr/bin/env fails" is a message. */
  private static final Pattern COMMAND =
      Pattern.compile("/([\\w:-]+)(?:\\s+(.*))?", Pattern.DOTALL);

  private static final int FILES_OFFERED = 20_000;

  private final Session session;

  public Chat(Configuration configuration, Environment environment, Frontend frontend) {
    session = new Session(configuration, environment, frontend);
    if (!configuration.awaitingTrust().isEmpty()) {
      frontend.warn(
          configuration.awaitingTrust().stream()
              .map(Trust.Request::item)
              .collect(
                  joining(", ", "Ignoring this workspace's ", " until you run 'sidecar trust'.")));
    }
  }

  /** Whether this input asks to leave, which is the front end's job. */
  public static boolean isExit(String input) {
    return input.strip().matches("(?i)/(exit|quit)");
  }

  /** Continues the workspace's latest conversation, if it has one. */
  public void resumeLatest() {
    session
        .conversations()
        .latest()
        .ifPresentOrElse(
            this::open,
            () ->
                session.frontend().tell("There is no earlier conversation, so this is a new one."));
  }

  /** Continues the conversation with this name, id or number. */
  public void resume(String name) {
    open(ConversationCommands.find(session.conversations().list(), name).id());
  }

  /** Reaches the model now and not at the first message. First-run set-up may ask questions. */
  public void connect() throws InterruptedException {
    session.model();
  }

  /**
   * Handles a message or a slash command, and ends by showing {@link Event.Done}. An interrupt
   * stops it.
   */
  public Outcome submit(String input) {
    Event.Done done = attempt(input);
    session.frontend().show(done);
    return done.outcome();
  }

  public Status status() {
    return session.status();
  }

  public List<SlashCommand> commands() {
    return SlashCommands.all();
  }

  /** The project's files, for completing {@code @}. */
  public List<String> files() {
    return session.workbench().workspace().files(FILES_OFFERED);
  }

  public String conversationId() {
    return session.conversation().id();
  }

  public List<Message> history() {
    return session.conversation().transcript();
  }

  @Override
  public void close() {
    session.close();
  }

  private void open(String id) {
    session.switchTo(session.conversations().open(id));
  }

  private Event.Done attempt(String input) {
    try {
      Matcher command = COMMAND.matcher(input.strip());
      if (!command.matches()) {
        return session.send(input);
      }
      String argument = Objects.requireNonNullElse(command.group(2), "");
      String report =
          SlashCommands.named(requireNonNull(command.group(1))).handler().run(session, argument);
      if (!report.isEmpty()) {
        session.frontend().show(new Event.Report(report));
      }
      return new Event.Done(Outcome.FINISHED, "");
    } catch (InterruptedException e) {
      return new Event.Done(Outcome.INTERRUPTED, "");
    } catch (IOException | RuntimeException e) {
      if (Thread.interrupted()) {
        return new Event.Done(Outcome.INTERRUPTED, "");
      }
      boolean overflow =
          e instanceof ModelException failure && failure.kind() == ModelException.Kind.OVERFLOW;
      return new Event.Done(
          overflow ? Outcome.LIMIT : Outcome.FAILED,
          new ErrorLog(session.configuration().folders()).explain(e));
    }
  }
}
