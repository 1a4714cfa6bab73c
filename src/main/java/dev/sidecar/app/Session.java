package dev.sidecar.app;

import dev.sidecar.agent.Event;
import dev.sidecar.agent.Frontend;
import dev.sidecar.agent.Tool;
import dev.sidecar.agent.Toolbox;
import dev.sidecar.agent.conversation.Conversation;
import dev.sidecar.agent.conversation.Conversations;
import dev.sidecar.agent.conversation.Prefix;
import dev.sidecar.base.Environment;
import dev.sidecar.checks.plan.Check;
import dev.sidecar.checks.run.CommandRunner;
import dev.sidecar.config.Configuration;
import dev.sidecar.config.Settings;
import dev.sidecar.config.UserSettings;
import dev.sidecar.context.SystemPrompt;
import dev.sidecar.context.skills.ActiveSkills;
import dev.sidecar.model.ChatModel;
import dev.sidecar.model.ToolSpec;
import dev.sidecar.model.local.Backends;
import dev.sidecar.permissions.Grants;
import dev.sidecar.permissions.Mode;
import dev.sidecar.permissions.NamedMode;
import dev.sidecar.permissions.Policy;
import dev.sidecar.tools.ask.AskUser;
import dev.sidecar.tools.index.IndexTools;
import dev.sidecar.tools.memory.Learn;
import dev.sidecar.tools.memory.Recall;
import dev.sidecar.tools.skills.UseSkill;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One person's sitting: the current conversation, model and mode. The model is reached on first
 * use.
 */
public final class Session implements AutoCloseable {
  private final Environment environment;
  private final Frontend frontend;
  private final Project project;
  private final Chores chores;
  private volatile Configuration configuration;
  private Conversation conversation;
  private Workbench workbench;
  private volatile NamedMode mode;
  private boolean verbose;
  private volatile @Nullable ChatModel model;
  private @Nullable Dialogue dialogue;

  public Session(Configuration configuration, Environment environment, Frontend frontend) {
    this.configuration = configuration;
    this.environment = environment;
    this.frontend = frontend;
    project = new Project(this::configuration, environment, frontend);
    chores = new Chores(frontend);
    mode = NamedMode.named(configuration.get(Settings.AGENT_MODE), configuration);
    verbose = configuration.get(Settings.VERBOSE_MODE);
    adopt(conversations().start());
  }

  public Event.Done send(Request request) throws InterruptedException {
    var _ = Policy.load(configuration.folders()); // A broken one stops the run before any set-up.
    if (mode.behaviour() == Mode.AUTONOMOUS && configuration.get(Settings.SANDBOX_ENABLED)) {
      workbench
          .whyNoSandbox()
          .ifPresent(reason ->
              project.warnOnce(
                  "There is no sandbox, so commands run with all your rights: %s."
                      .formatted(reason)));
    }
    Optional<ChatModel> preferred = preferredModel(request);
    if (preferred.isEmpty()) {
      return dialogue().run(request, mode);
    }
    try (ChatModel other = preferred.get()) {
      return new Dialogue(this, other).run(request, mode);
    }
  }

  /** Runs a check that the user asked for, with no model. */
  public CommandRunner.Ending runCheck(Check check) throws IOException, InterruptedException {
    return workbench
        .checks()
        .runForUser(
            check,
            project.permissions(configuration, mode, new ActiveSkills()),
            Duration.ofSeconds(configuration.get(Settings.BUILD_TIMEOUT)),
            frontend);
  }

  /** Reads the settings and the instruction files again. */
  public void reload() {
    project.refresh();
    Configuration next = configuration.reload();
    if (!next.hasSameValuesAs(configuration)) {
      boolean modeChanged =
          !next.get(Settings.AGENT_MODE).equals(configuration.get(Settings.AGENT_MODE));
      mode = NamedMode.named(modeChanged ? next.get(Settings.AGENT_MODE) : mode.name(), next);
      dialogue = null;
    }
    configuration = next;
  }

  /**
   * Drops the connection, so that the next message goes to the backend that the settings now name.
   */
  public void disconnect() {
    try (var _ = model) {
      model = null;
      dialogue = null;
    }
  }

  /** For a chat, which lasts long enough for background work to end. */
  public void startChores() {
    chores.syncSkills(project.skills(configuration).registries());
    chores.prepareSearch(configuration, environment, project);
  }

  /** What is going on in the background, in a word or two; often empty. Any thread may ask. */
  public String background() {
    return chores.activity();
  }

  /** The model, after any first-run set-up that it needs. */
  public ChatModel model() throws InterruptedException {
    if (model == null) {
      model = Backends.connect(configuration, environment, frontend);
    }
    return model;
  }

  /** Changes the model and saves the choice. The old one stays if the new one cannot be had. */
  public void switchModel(String name) throws InterruptedException {
    Configuration chosen = configuration.reload().withTyped(Settings.MODEL, name, "/model");
    ChatModel next = Backends.connect(chosen, environment, frontend);
    disconnect();
    configuration = chosen;
    model = next;
    configuration.userSettings().save(Settings.MODEL, next.profile().name());
  }

  /** Leaves the current conversation, which stays saved, for another. */
  public void switchTo(Conversation next) {
    workbench.close();
    conversation.close();
    adopt(next);
  }

  public boolean compact() throws InterruptedException {
    return !conversation.isEmpty() && dialogue().agent().compact();
  }

  /**
   * The prefix that the next request will carry. Before the backend is reached, nothing in it is
   * cut.
   */
  public Prefix prefix() {
    if (!conversation.isEmpty()) {
      return conversation.prefix();
    }
    project.refresh();
    int window =
        model == null ? configuration.get(Settings.AGENT_MAX_TOKENS) : model.profile().window();
    return SystemPrompt.prefix(
        configuration,
        modelName(),
        toolbox(new ActiveSkills()).declared(),
        project.briefing(configuration, mode, window, conversation).standing());
  }

  public Status status() {
    var status =
        new Status(
            modelName(),
            mode,
            conversation.tokens(),
            model == null ? 0 : model.profile().window(),
            verbose,
            !Policy.files(configuration.folders()).isEmpty());
    return dialogue == null
        ? status
        : status.withContext(dialogue.agent().contextTokens(), dialogue.agent().windowSize());
  }

  /** Any thread may ask. */
  public String modelName() {
    ChatModel connected = model;
    return connected == null ? configuration.get(Settings.MODEL) : connected.profile().name();
  }

  /** What the backend has. Nothing is started, installed or asked. */
  public List<String> models() throws InterruptedException {
    try (var backends = new Backends(configuration, environment, frontend)) {
      return backends.find().models();
    }
  }

  public NamedMode mode() {
    return mode;
  }

  public void setMode(NamedMode mode) {
    this.mode = mode;
  }

  public void setVerbose(boolean verbose) {
    this.verbose = verbose;
  }

  public Configuration configuration() {
    return configuration;
  }

  public Environment environment() {
    return environment;
  }

  public Frontend frontend() {
    return frontend;
  }

  public Project project() {
    return project;
  }

  public Conversation conversation() {
    return conversation;
  }

  public Conversations conversations() {
    return new Conversations(configuration.folders());
  }

  public Grants grants() {
    return new Grants(configuration.folders());
  }

  public Workbench workbench() {
    return workbench;
  }

  public List<ToolSpec> tools() {
    return toolbox(new ActiveSkills()).all();
  }

  @Override
  public void close() {
    try (project;
        var _ = model;
        var _ = conversation;
        var _ = workbench;
        chores) {
      dialogue = null;
    }
  }

  Toolbox toolbox(ActiveSkills active) {
    Stream<Tool> search = IndexTools.of(project.workspace(), project.index(), configuration);
    Stream<Tool> others =
        Stream.of(
            new AskUser(),
            new Recall(project.memory()),
            new Learn(project.memory(), conversation),
            new UseSkill(project.skills(configuration), active));
    return new Toolbox(
        Stream.of(workbench.tools(configuration).stream(), search, others)
            .flatMap(tools -> tools)
            .toList(),
        configuration);
  }

  private void adopt(Conversation next) {
    conversation = next;
    workbench =
        new Workbench(
            project.workspace(), this::configuration, environment, next.id(), frontend.buffers());
    dialogue = null;
  }

  private Dialogue dialogue() throws InterruptedException {
    if (dialogue == null) {
      dialogue = new Dialogue(this, model());
    }
    return dialogue;
  }

  /**
   * Another model that the request's skill prefers, if the backend has it. Nothing is downloaded
   * for a skill.
   */
  private Optional<ChatModel> preferredModel(Request request) throws InterruptedException {
    Optional<String> wanted = request.skill().flatMap(skill -> skill.terms().model());
    if (wanted.isEmpty() || wanted.get().equals(model().profile().name())) {
      return Optional.empty();
    }
    Optional<String> name =
        model().available().stream()
            .filter(each -> each.equals(wanted.get()) || each.equals(wanted.get() + ":latest"))
            .findFirst();
    frontend.tell(
        name.isPresent()
            ? "This skill runs on %s.".formatted(name.get())
            : "This skill prefers %s, which the backend lacks. Using %s."
                .formatted(wanted.get(), modelName()));
    return name.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Backends.connect(
                configuration.with(Settings.MODEL, name.get()), environment, frontend));
  }
}
