package dev.sidecar.commands;

import static java.util.Objects.requireNonNull;

import dev.sidecar.agent.Event;
import dev.sidecar.agent.Frontend;
import dev.sidecar.agent.Outcome;
import dev.sidecar.app.Attachments;
import dev.sidecar.app.Changes;
import dev.sidecar.app.Request;
import dev.sidecar.app.Session;
import dev.sidecar.app.Status;
import dev.sidecar.app.Team;
import dev.sidecar.app.TrustPrompt;
import dev.sidecar.base.Environment;
import dev.sidecar.base.Texts;
import dev.sidecar.base.UserException;
import dev.sidecar.config.Configuration;
import dev.sidecar.config.ErrorLog;
import dev.sidecar.config.Trust;
import dev.sidecar.config.VsCodeImport;
import dev.sidecar.context.Mentions;
import dev.sidecar.context.pins.Pin;
import dev.sidecar.context.skills.Skill;
import dev.sidecar.model.Message;
import dev.sidecar.model.ModelException;
import dev.sidecar.parallel.Unfinished;
import dev.sidecar.permissions.NamedMode;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A session as a front end uses it: input goes in, and events come out. */
public final class Chat implements AutoCloseable {
  /** A slash and one word. "/usr/bin/env fails" is a message. */
  private static final Pattern COMMAND =
      Pattern.compile("/([\\p{L}\\w:-]+(?:\\.[\\w-]+)*)(?:\\s+(.*))?", Pattern.DOTALL);

  private static final Event.Done FINISHED = new Event.Done(Outcome.FINISHED, "");
  private static final int FILES_OFFERED = 20_000;

  private final Session session;
  private List<Trust.Request> ignored = List.of();

  public Chat(Configuration configuration, Environment environment, Frontend frontend) {
    session = new Session(configuration, environment, frontend);
  }

  /** Whether this input asks to leave, which is the front end's job. */
  public static boolean isExit(String input) {
    return input.strip().matches("(?i)/(exit|quit)");
  }

  public static boolean isCommand(String input) {
    return COMMAND.matcher(input.strip()).matches();
  }

  /** Whether this input is a command, and not a skill or a message. */
  public static boolean isBuiltIn(String input) {
    return builtInName(input).isPresent();
  }

  /** The input that makes several attempts at a task, and applies the best that passes. */
  public static String bestOf(int count, String task) {
    return "/fork --best --count %d %s".formatted(count, task);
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

  /**
   * Opens an interactive chat: asks about trust, starts background work, and reaches the model.
   * First-run set-up may ask questions.
   */
  public void connect() throws InterruptedException {
    if (new VsCodeImport(session.configuration().folders(), session.environment())
        .offer(session.frontend())) {
      session.reload();
    }
    prepare();
    session.model();
  }

  /** Reads the settings again, and reaches the model. First-run set-up may ask questions. */
  public void reachModel() throws InterruptedException {
    session.reload();
    session.model();
  }

  /** All of {@link #connect} but the model, which the first message then reaches. */
  public void prepare() throws InterruptedException {
    if (!trust().wasDeclined()) {
      var _ = SetupCommands.askForTrust(session);
    }
    sayWhatIsIgnored();
    session.startChores();
  }

  /**
   * Handles a message or a slash command, and ends by showing {@link Event.Done}. An interrupt
   * stops it.
   */
  public Outcome submit(String input) {
    return submit(input, Attachments.NONE);
  }

  /** The attachments go with a message or a skill. */
  public Outcome submit(String input, Attachments attachments) {
    return answer(input, attachments).outcome();
  }

  /** As {@link #submit} does, with the reason for the outcome. */
  public Event.Done answer(String input, Attachments attachments) {
    Event.Done done = attempt(input, attachments);
    session.frontend().show(done);
    return done;
  }

  /** What is going on in the background; often empty. It may be asked during a turn. */
  public String background() {
    return session.background();
  }

  /** What leaving now would cut short, in a sentence. */
  public Optional<String> costOfLeaving() {
    int count = session.team().background().unended().size();
    return count == 0
        ? Optional.empty()
        : Optional.of(
            "Leaving stops %s. Changes made so far stay for 'sidecar changes'."
                .formatted(Texts.count(count, "background agent")));
  }

  /** The agents that work beside this chat, its facets and its arena. */
  public Team team() {
    return session.team();
  }

  public Status status() {
    return session.outlook().status();
  }

  /** The built-in commands, then the skills. */
  public List<SlashCommand.Entry> commands() {
    return Stream.concat(
            SlashCommands.all().stream().map(SlashCommand::entry),
            SkillCommands.commands(session)
                .map(skill ->
                    new SlashCommand.Entry(
                        (SlashCommands.find(skill.id()).isPresent() ? "skill:" : "") + skill.id(),
                        skill.argumentHint(),
                        "%s (%s)"
                            .formatted(Texts.oneLine(skill.description(), 100), skill.origin()),
                        List.of())))
        .toList();
  }

  /** The names of the modes, built-in and custom. */
  public List<String> modes() {
    return namedModes().stream().map(NamedMode::name).toList();
  }

  public List<NamedMode> namedModes() {
    return NamedMode.all(session.configuration());
  }

  public NamedMode mode() {
    return session.mode();
  }

  /** It may be called during a turn, and holds from the next. */
  public void setMode(String name) {
    session.setMode(NamedMode.named(name, session.configuration()));
  }

  public String modelName() {
    return session.modelsInUse().name();
  }

  /** What the backend has. Nothing is started, installed or asked. */
  public List<String> models() throws InterruptedException {
    return session.modelsInUse().available();
  }

  /** As {@code /model NAME} does, without the report. */
  public void switchModel(String name) throws InterruptedException {
    var _ = ChoiceCommands.model(session, name);
  }

  /** The project's files, for completing {@code @}. */
  public List<String> files() {
    return session.project().workspace().files(FILES_OFFERED);
  }

  /**
   * What waits for review in this workspace's shadows. What it accepts, {@code /undo} takes back.
   */
  public Changes changes() {
    return new Changes(session.shadows());
  }

  /** For what runs beside the chat, such as an editor's completions. */
  public Session session() {
    return session;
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

  private static Optional<String> builtInName(String input) {
    return Optional.of(COMMAND.matcher(input.strip()))
        .filter(Matcher::matches)
        .map(command -> command.group(1))
        .filter(name -> SlashCommands.find(name).isPresent());
  }

  private void open(String id) {
    session.switchTo(session.conversations().open(id));
  }

  private Event.Done attempt(String input, Attachments attachments) {
    try (var _ = session.team().floor().take()) {
      session.reload();
      sayWhatIsIgnored();
      return dispatch(input, attachments);
    } catch (InterruptedException e) {
      return new Event.Done(Outcome.INTERRUPTED, "");
    } catch (Unfinished e) {
      return e.done();
    } catch (IOException | RuntimeException e) {
      if (Thread.interrupted()) {
        return new Event.Done(Outcome.INTERRUPTED, "");
      }
      boolean limit =
          e instanceof ModelException failure
              && Set.of(ModelException.Kind.OVERFLOW, ModelException.Kind.BUDGET)
                  .contains(failure.kind());
      return new Event.Done(
          limit ? Outcome.LIMIT : Outcome.FAILED,
          new ErrorLog(session.configuration().folders()).explain(e));
    }
  }

  private Event.Done dispatch(String input, Attachments attachments)
      throws InterruptedException, IOException {
    Matcher command = COMMAND.matcher(input.strip());
    if (!command.matches()) {
      return message(input, attachments);
    }
    String name = requireNonNull(command.group(1));
    String argument = Objects.requireNonNullElse(command.group(2), "");
    if (name.equalsIgnoreCase(ShadowCommands.RUN) && !argument.isEmpty()) {
      return inShadow(argument, attachments);
    }
    return command(name, argument, attachments);
  }

  /** A built-in command would act on the project itself, so only a message or a skill will do. */
  private Event.Done inShadow(String task, Attachments attachments)
      throws InterruptedException, IOException {
    Optional<String> builtIn = builtInName(task);
    if (builtIn.isPresent()) {
      throw new UserException(
          "A shadow takes a message or a skill, not /%s.".formatted(builtIn.get()));
    }
    session.turns().askForShadow(true);
    try {
      return dispatch(task, attachments);
    } finally {
      session.turns().askForShadow(false);
    }
  }

  private Event.Done message(String text, Attachments attachments) throws InterruptedException {
    for (Pin pin : session.project().mentions(session.configuration()).pins(text)) {
      session.frontend().show(new Event.Report(MemoryCommands.pinned(session, pin)));
    }
    return Mentions.onlyPins(text)
        ? FINISHED
        : session.send(new Request(text, Optional.empty(), attachments));
  }

  private Event.Done command(String name, String argument, Attachments attachments)
      throws InterruptedException, IOException {
    Optional<SlashCommand> builtIn = SlashCommands.find(name);
    if (builtIn.isPresent()) {
      return builtIn.get().task().run(session, argument, attachments);
    }
    if (name.startsWith(McpCommands.PROMPT)) {
      return session.send(McpCommands.prompt(session, name, argument, attachments));
    }
    Skill skill =
        SkillCommands.find(session, name)
            .orElseThrow(() -> {
              String hint =
                  Texts.closest(name, commands().stream().map(SlashCommand.Entry::name).toList())
                      .map(" Did you mean /%s?"::formatted)
                      .orElse("");
              return new UserException(
                  "There is no command /%s.%s /help and /skills list them.".formatted(name, hint));
            });
    return SkillCommands.run(session, skill, argument, attachments);
  }

  /** Once, and again if the workspace comes to ask for something else. */
  private void sayWhatIsIgnored() {
    TrustPrompt trust = trust();
    if (!ignored.containsAll(trust.requests())) {
      session.frontend().warn(trust.ignoring());
    }
    ignored = trust.requests();
  }

  private TrustPrompt trust() {
    return TrustPrompt.of(session);
  }
}
