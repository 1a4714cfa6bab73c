package dev.sidecar.app;

import dev.sidecar.agent.ToolGroup;
import dev.sidecar.agent.Toolbox;
import dev.sidecar.base.Environment;
import dev.sidecar.config.Configuration;
import dev.sidecar.mcpclient.Peer;
import dev.sidecar.model.routing.Pick;
import dev.sidecar.tools.mcp.ServerTools;
import java.util.ArrayList;
import java.util.List;

/** Where a turn works: the project itself, or a shadow of it. */
record Site(
    Configuration configuration, Environment environment, Project project, Workbench workbench) {
  /** With the backend that a message picks, where the turn's children then run too. */
  Site picking(Pick pick) {
    return new Site(pick.applyTo(configuration), environment, project, workbench);
  }

  List<Peer> mcpServers() {
    return workbench.mcpServers(configuration, project::report);
  }

  /** The tools that a conversation has here. */
  Toolbox toolbox(ToolFamily.Supplies supplies) {
    var tools = new ArrayList<>(ToolFamilies.available(supplies));
    var groups = new ArrayList<ToolGroup>();
    for (Peer server : mcpServers()) {
      var group = new ServerTools(server);
      groups.add(group);
      tools.addAll(group.upFront(project::warnOnce));
    }
    return new Toolbox(tools, () -> ToolFamilies.dormant(supplies), groups, configuration);
  }
}
