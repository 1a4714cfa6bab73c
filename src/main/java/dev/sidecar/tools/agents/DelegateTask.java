package dev.sidecar.tools.agents;

import dev.sidecar.agent.Action;
import dev.sidecar.agent.Arguments;
import dev.sidecar.agent.PermissionClass;
import dev.sidecar.agent.Tool;
import dev.sidecar.agent.ToolContext;
import dev.sidecar.agent.ToolException;
import dev.sidecar.agent.ToolResult;
import dev.sidecar.base.Environment;
import dev.sidecar.base.Unattended;
import dev.sidecar.config.Configuration;
import dev.sidecar.config.Settings;
import dev.sidecar.model.ToolSpec;
import dev.sidecar.model.local.Backends;
import dev.sidecar.parallel.Assignment;
import dev.sidecar.parallel.Parent;
import dev.sidecar.parallel.Servers;
import java.util.List;

/** {@code delegate_task}: reading, which takes many tokens, goes to a model that costs nothing. */
public record DelegateTask(Parent parent) implements Tool {
  private static final ToolSpec SPEC =
      ToolSpec.of(
          "delegate_task",
          "Have a free local worker read and search the code, and get its summary. It changes"
              + " nothing.",
          Handover.TASK,
          Handover.CONTEXT);

  public static boolean isOffered(Configuration configuration) {
    return configuration.get(Settings.DELEGATE_ENABLED)
        && (!Servers.isLocal(configuration)
            || !configuration.get(Settings.DELEGATE_MODEL).isBlank());
  }

  @Override
  public ToolSpec spec() {
    return SPEC;
  }

  @Override
  public PermissionClass permissionClass() {
    return PermissionClass.READ;
  }

  @Override
  public Action prepare(Arguments arguments) throws ToolException {
    var handover = Handover.of(arguments);
    return new Action(handover.task(), List.of(), context -> delegate(handover, context));
  }

  private ToolResult delegate(Handover handover, ToolContext context)
      throws ToolException, InterruptedException {
    Configuration configuration = parent.configuration();
    Assignment worker =
        handover
            .assignment()
            .onlyReading()
            .within(configuration.get(Settings.DELEGATE_ITERATIONS))
            .with(Settings.PROVIDER, "auto")
            .with(Settings.BASE_URL, configuration.get(Settings.DELEGATE_BASE_URL))
            .with(Settings.CONTEXT_LIMIT, 0);
    String named = configuration.get(Settings.DELEGATE_MODEL).strip();
    String model =
        named.isEmpty()
            ? firstModel(worker.settings().apply(configuration), parent.environment())
            : named;
    return Handover.answer("the worker", worker.onlyOn(model), parent, context);
  }

  private static String firstModel(Configuration worker, Environment environment)
      throws ToolException, InterruptedException {
    try (var backends =
        new Backends(worker, environment.without(Environment.API_KEY), Unattended.DIALOG)) {
      return backends.find().models().stream()
          .filter(name -> !name.contains("embed"))
          .findFirst()
          .orElseThrow(
              () -> new ToolException("The worker's server has no model. Do this yourself."));
    }
  }
}
