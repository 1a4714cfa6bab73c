package dev.sidecar.app;

import dev.sidecar.agent.Agent;
import dev.sidecar.agent.Event;
import dev.sidecar.agent.Frontend;
import dev.sidecar.agent.Gate;
import dev.sidecar.agent.Prompt;
import dev.sidecar.agent.Setup;
import dev.sidecar.agent.Toolbox;
import dev.sidecar.agent.conversation.Conversation;
import dev.sidecar.agent.conversation.Conversations;
import dev.sidecar.agent.conversation.Prefix;
import dev.sidecar.base.Environment;
import dev.sidecar.config.Configuration;
import dev.sidecar.config.Settings;
import dev.sidecar.config.UserSettings;
import dev.sidecar.context.Mentions;
import dev.sidecar.context.ProjectOverview;
import dev.sidecar.context.SystemPrompt;
import dev.sidecar.model.ChatModel;
import dev.sidecar.model.Message;
import dev.sidecar.model.ToolSpec;
import dev.sidecar.model.local.Backends;
import dev.sidecar.permissions.Grants;
import dev.sidecar.permissions.Mode;
import dev.sidecar.permissions.Permissions;
import dev.sidecar.tools.ask.AskUser;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One person's sitting: the current conversation, model and mode. The model is reached on first
 * use.
 */
public final class Session implements AutoCloseable {
  private final Environment environment;
  private final Frontend frontend;
  private Configuration configuration;
  private Conversation conversation;
  private Workbench workbench;
  private Toolbox toolbox;
  private Mode mode;
  private boolean verbose;
  private @Nullable ChatModel model;
  private @Nullable Agent agent;

  public Session(Configuration configuration, Environment environment, Frontend frontend) {
    this.configuration = configuration;
    this.environment = environment;
    this.frontend = frontend;
    mode = Mode.named(configuration.get(Settings.AGENT_MODE)).orElseThrow();
    verbose = configuration.get(Settings.VERBOSE_MODE);
    adopt(conversations().start());
  }

  /** Runs one turn on a message from the user. */
  public Event.Done send(String text) throws InterruptedException {
    var permissions = new Permissions(mode, configuration.get(Settings.TOOL_PERMISSIONS), grants());
    Prompt prompt =
        new Mentions(
                workbench.workspace(),
                new Gate(permissions, frontend),
                environment.workingDirectory())
            .expand(text, model().profile());
    workbench.reportReversals(note -> conversation.add(Message.User.fromSidecar(note)));
    if (conversation.isEmpty()) {
      prompt = prompt.withContext(ProjectOverview.of(configuration.folders().workspace()));
    }
    if (mode == Mode.PLAN) {
      return new Planning(agent(), permissions, frontend).run(prompt);
    }
    return agent()
        .run(
            Planning.wasActive(conversation) ? prompt.withContext(Planning.OVER) : prompt,
            permissions);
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
    if (model != null) {
      model.close();
    }
    configuration = chosen;
    model = next;
    agent = null;
    new UserSettings(configuration.folders()).save(Settings.MODEL, next.profile().name());
  }

  /** Leaves the current conversation, which stays saved, for another. */
  public void switchTo(Conversation next) {
    workbench.close();
    conversation.close();
    adopt(next);
  }

  public boolean compact() throws InterruptedException {
    return !conversation.isEmpty() && agent().compact();
  }

  /** The prefix that the next request will carry. */
  public Prefix prefix() {
    return conversation.isEmpty() ? newPrefix() : conversation.prefix();
  }

  public Status status() {
    return agent == null
        ? new Status(
            modelName(),
            mode,
            conversation.tokens(),
            model == null ? 0 : model.profile().window(),
            verbose)
        : new Status(modelName(), mode, agent.contextTokens(), agent.windowSize(), verbose);
  }

  public void setMode(Mode mode) {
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
    return toolbox.all();
  }

  @Override
  public void close() {
    try (var _ = model;
        var _ = conversation;
        var _ = workbench) {
      agent = null;
    }
  }

  private void adopt(Conversation next) {
    conversation = next;
    workbench = new Workbench(configuration, environment, next.id());
    toolbox =
        new Toolbox(
            Stream.concat(workbench.tools().stream(), Stream.of(new AskUser())).toList(),
            configuration);
    agent = null;
  }

  private Agent agent() throws InterruptedException {
    if (agent == null) {
      agent =
          new Agent(
              new Setup(
                  configuration,
                  model(),
                  toolbox,
                  conversation,
                  frontend,
                  this::newPrefix,
                  workbench::forgetReads));
    }
    return agent;
  }

  private Prefix newPrefix() {
    return SystemPrompt.prefix(configuration, modelName(), toolbox.declared());
  }

  private String modelName() {
    return model == null ? configuration.get(Settings.MODEL) : model.profile().name();
  }
}
