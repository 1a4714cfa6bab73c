package dev.sidecar.app;

import static java.util.stream.Collectors.joining;

import dev.sidecar.agent.Event;
import dev.sidecar.agent.Frontend;
import dev.sidecar.agent.Gate;
import dev.sidecar.agent.Outcome;
import dev.sidecar.agent.PermissionClass;
import dev.sidecar.agent.Toolbox;
import dev.sidecar.agent.conversation.Conversation;
import dev.sidecar.agent.conversation.Conversations;
import dev.sidecar.agent.conversation.Prefix;
import dev.sidecar.base.Environment;
import dev.sidecar.checks.plan.Check;
import dev.sidecar.checks.run.CommandRunner;
import dev.sidecar.config.Configuration;
import dev.sidecar.config.Settings;
import dev.sidecar.context.SystemPrompt;
import dev.sidecar.context.skills.ActiveSkills;
import dev.sidecar.mcpclient.Peer;
import dev.sidecar.model.ChatModel;
import dev.sidecar.model.Message;
import dev.sidecar.model.keys.Keys;
import dev.sidecar.model.providers.Target;
import dev.sidecar.model.routing.Pick;
import dev.sidecar.parallel.Assignment;
import dev.sidecar.permissions.Mode;
import dev.sidecar.permissions.NamedMode;
import dev.sidecar.permissions.Permissions;
import dev.sidecar.permissions.Policy;
import dev.sidecar.permissions.Restriction;
import dev.sidecar.permissions.ToolRules;
import dev.sidecar.workspace.Buffers;
import dev.sidecar.workspace.shadow.Shadow;
import dev.sidecar.workspace.shadow.Shadows;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One person's sitting: the current conversation, model and mode. The model is reached on first
 * use.
 */
public final class Session implements AutoCloseable {

  private final Frontend frontend;
  private final Project project;
  private final Chores chores;
  private final Team team;
  private final Isolation isolation = new Isolation(this);
  private final Models modelsInUse = new Models(this);
  private final Restrictions restrictions = new Restrictions();
  private volatile Configuration configuration;
  private volatile Environment environment;
  private Conversation conversation;
  private volatile Workbench workbench;
  private volatile NamedMode mode;
  private Role role = new Role(Optional.empty(), 0, modelsInUse);

  private boolean shadowAsked;
  private List<Peer> serversInUse = List.of();
  private volatile @Nullable ChatModel model;
  private @Nullable Dialogue dialogue;

  public Session(Configuration configuration, Environment environment, Frontend frontend) {
    this.configuration = configuration;
    this.environment = environment;
    this.frontend = frontend;
    project = new Project(this::configuration, environment, frontend);
    chores = new Chores(frontend);
    team = new Team(this);
    mode = NamedMode.named(configuration.get(Settings.AGENT_MODE), configuration);

    adopt(conversations().start());
  }

  /**
   * A session with a conversation of its own, which works inside {@code shadow} and leaves the
   * review to the caller. It shares this one's memory, trust, policy, settings, mode and
   * restrictions. Where there is a sandbox, cautious mode lets it run commands unasked.
   */
  public Session inShadow(Shadow shadow, Frontend other) {
    return inShadow(shadow, other, UnaryOperator.identity());
  }

  /** Like {@link #inShadow(Shadow, Frontend)}, with other settings, such as the model. */
  public Session inShadow(Shadow shadow, Frontend other, UnaryOperator<Configuration> settings) {
    var inside =
        new Session(
            settings.apply(configuration).in(shadow.folders()), shadow.environment(), other);
    inside.mode = mode;
    inside.modelsInUse.tally().reportTo(modelsInUse.tally());
    inside.restrictions.inherit(restrictions);
    return inside;
  }

  /** Runs a turn. If it worked in this conversation's shadow, the review follows. */
  public Event.Done send(Request asked) throws InterruptedException {
    List<ToolRules> policy = Policy.load(configuration.folders()); // A broken one stops all set-up.
    Optional<Pick> pick = modelsInUse.begin(asked).filter(_ -> role.hearsFromUser());
    Request request = pick.map(word -> asked.withWords(word.rest())).orElse(asked);
    if (pick.isEmpty()) {
      model();
    }
    if (isolation.prepare(request, shadowAsked)) {
      dialogue = null;
    }
    Site site = pick.map(site()::picking).orElse(site());
    List<Peer> servers = site.mcpServers();
    if (!servers.equals(serversInUse)) {
      serversInUse = servers;
      dialogue = null;
    }
    warnOfMissingSandbox(site);
    workbench.reportReversals(note -> conversation.add(Message.User.fromSidecar(note)));
    Event.Done done;
    try (ChatModel preferred = modelsInUse.preferred(pick, request).orElse(null)) {
      Dialogue chosen =
          preferred == null
              ? dialogue()
              : new Dialogue(site, conversation, frontend, preferred, mode, role);
      done = chosen.run(request, mode, restrictions.at(site, policy, isInShadow()));
    }
    if (shadow().isPresent() && done.outcome() != Outcome.INTERRUPTED) {
      new ShadowReview(shadow().get(), frontend).run();
    }
    return done;
  }

  /** Runs a check that the user asked for, with no model, where the last turn worked. */
  public CommandRunner.Ending runCheck(Check check) throws IOException, InterruptedException {
    Optional<Shadow> pending = shadow().filter(Shadow::hasPending);
    pending.ifPresent(Shadow::refresh);
    Site site = pending.isPresent() ? site() : ownSite();
    return site.workbench()
        .checks()
        .runForUser(
            check,
            permissionsAt(site),
            Duration.ofSeconds(configuration.get(Settings.BUILD_TIMEOUT)),
            frontend);
  }

  /** For a slash command that acts by itself, under the permissions that a turn would have. */
  public Errand errand() {
    return new Errand(supplies(), new Gate(permissionsAt(ownSite()), frontend));
  }

  /** While this is on, turns work in a shadow whatever the mode. */
  public void askForShadow(boolean asked) {
    shadowAsked = asked;
  }

  /** The shadow in which this conversation's last turn worked. */
  public Optional<Shadow> shadow() {
    return isolation.shadow();
  }

  /** The workspace's shadows. What is accepted from them joins this conversation's undo. */
  public Shadows shadows() {
    return new Shadows(configuration, environment, workbench.history());
  }

  /** Adds a voice to the permission decision of every later turn. */
  public void restrict(Restriction restriction) {
    restrictions.add(restriction);
  }

  /** Makes this the session of a child agent. */
  void assign(Assignment assignment) {
    role = new Role(Optional.of(assignment), 0, modelsInUse);
    assignment.restrictions().forEach(this::restrict);
  }

  public Team team() {
    return team;
  }

  /** Reads the settings and the instruction files again. */
  public void reload() {
    project.refresh();
    Configuration next = configuration.reload();
    if (!next.hasSameValuesAs(configuration)) {
      boolean modeChanged =
          !next.get(Settings.AGENT_MODE).equals(configuration.get(Settings.AGENT_MODE));
      mode = NamedMode.named(modeChanged ? next.get(Settings.AGENT_MODE) : mode.name(), next);
      disconnect();
    }
    configuration = next;
    if (modelsInUse.isOutdated()) {
      disconnect();
    }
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
    chores.tidy(shadows());
    team.start();
  }

  /** What is going on in the background, in a word or two; often empty. Any thread may ask. */
  public String background() {
    return Stream.of(team.background().activity(), chores.activity())
        .filter(part -> !part.isEmpty())
        .collect(joining(" · "));
  }

  /** The model, after any first-run set-up that it needs. */
  public ChatModel model() throws InterruptedException {
    if (model == null) {
      model = modelsInUse.usual();
    }
    return model;
  }

  /** Changes the model and saves the choice. The old one stays if the new one cannot be had. */
  public void switchModel(String name) throws InterruptedException {
    Configuration chosen = configuration.reload().withTyped(Settings.MODEL, name, "/model");
    ChatModel next = modelsInUse.chosen(chosen);
    disconnect();
    configuration = chosen;
    model = next;
    if (!Target.departsFromSaved(chosen)) {
      configuration.userSettings().save(Settings.MODEL, next.profile().name());
    }
  }

  /** Takes another backend's settings. A turn that is under way ends on the model that it has. */
  void configure(Configuration chosen) {
    environment = Keys.environmentFor(chosen, configuration, environment);
    configuration = chosen;
  }

  public Models modelsInUse() {
    return modelsInUse;
  }

  /** Leaves the current conversation, which stays saved, for another. */
  public void switchTo(Conversation next) {
    isolation.close();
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
        toolbox().declared(),
        project.briefing(configuration, mode, window, conversation).standing());
  }

  public Status status() {
    var status =
        new Status(
            modelName(),
            mode,
            conversation.tokens(),
            model == null ? 0 : model.profile().window(),
            configuration.get(Settings.VERBOSE_MODE),
            !Policy.files(configuration.folders()).isEmpty());
    return dialogue == null
        ? status
        : status.withContext(dialogue.agent().contextTokens(), dialogue.agent().windowSize());
  }

  /** Any thread may ask. */
  public String modelName() {
    ChatModel connected = model;
    return connected == null ? Target.modelName(configuration) : connected.profile().name();
  }

  public NamedMode mode() {
    return mode;
  }

  public void setMode(NamedMode mode) {
    this.mode = mode;
  }

  public void setVerbose(boolean verbose) {
    configuration = configuration.with(Settings.VERBOSE_MODE, verbose);
    dialogue = null;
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

  public Workbench workbench() {
    return workbench;
  }

  /** Those of the place where the last turn worked. */
  public List<Peer> mcpServers() {
    return site().mcpServers();
  }

  /** Every tool, whether it is switched on or not. */
  public List<ToolListing> tools() {
    return Stream.concat(
            ToolFamilies.listings(supplies()).stream(),
            Stream.of(
                new ToolListing(toolbox().finder(), PermissionClass.READ, "toolbox", "", true),
                new ToolListing(Toolbox.USE_TOOL, PermissionClass.INHERITED, "toolbox", "", true)))
        .toList();
  }

  @Override
  public void close() {
    try (project;
        var _ = model;
        var _ = conversation;
        var _ = workbench;
        isolation;
        chores;
        team) {
      dialogue = null;
    }
  }

  private Toolbox toolbox() {
    return ownSite().toolbox(supplies());
  }

  private ToolFamily.Supplies supplies() {
    return new ToolFamily.Supplies(
        ownSite(),
        conversation,
        new ActiveSkills(),
        new Delegation(ownSite(), frontend, role),
        role);
  }

  private boolean isInShadow() {
    return configuration.folders().origin().isPresent();
  }

  private Site site() {
    return isolation.site().orElse(ownSite());
  }

  private Permissions permissionsAt(Site site) {
    return site.project()
        .permissions(
            configuration,
            mode,
            restrictions.at(site, Policy.load(configuration.folders()), isInShadow()));
  }

  private Site ownSite() {
    return new Site(configuration, environment, project, workbench);
  }

  private void warnOfMissingSandbox(Site site) {
    if (mode.behaviour() == Mode.AUTONOMOUS && configuration.get(Settings.SANDBOX_ENABLED)) {
      site.workbench()
          .whyNoSandbox()
          .map("There is no sandbox, so commands run with all your rights: %s."::formatted)
          .ifPresent(project::warnOnce);
    }
  }

  private void adopt(Conversation next) {
    conversation = next;
    workbench =
        new Workbench(
            project.workspace(),
            this::configuration,
            environment,
            isInShadow() ? Shadow.HISTORY : next.id(),
            isInShadow() ? Buffers.NONE : frontend.buffers());
    dialogue = null;
  }

  private Dialogue dialogue() throws InterruptedException {
    if (dialogue == null) {
      dialogue = new Dialogue(site(), conversation, frontend, model(), mode, role);
    }
    return dialogue;
  }
}
