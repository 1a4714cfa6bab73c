package dev.sidecar.app;

import dev.sidecar.agent.Toolbox;
import dev.sidecar.base.Environment;
import dev.sidecar.config.Configuration;
import dev.sidecar.model.routing.Pick;

/** Where a turn works: the project itself, or a shadow of it. */
record Site(
    Configuration configuration, Environment environment, Project project, Workbench workbench) {
  /** With the backend that a message picks, where the turn's children then run too. */
  Site picking(Pick pick) {
    return new Site(pick.applyTo(configuration), environment, project, workbench);
  }

  /** The tools that a conversation has here. */
  Toolbox toolbox(ToolFamily.Supplies supplies) {
    return new Toolbox(
        ToolFamilies.available(supplies), () -> ToolFamilies.dormant(supplies), configuration);
  }
}
