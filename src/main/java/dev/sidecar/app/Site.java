package dev.sidecar.app;

import dev.sidecar.agent.Tool;
import dev.sidecar.agent.Toolbox;
import dev.sidecar.agent.conversation.Conversation;
import dev.sidecar.base.Environment;
import dev.sidecar.config.Configuration;
import dev.sidecar.context.skills.ActiveSkills;
import dev.sidecar.model.routing.Pick;
import dev.sidecar.tools.ask.AskUser;
import dev.sidecar.tools.index.IndexTools;
import dev.sidecar.tools.memory.Learn;
import dev.sidecar.tools.memory.Recall;
import dev.sidecar.tools.skills.UseSkill;
import java.util.List;
import java.util.stream.Stream;

/** Where a turn works: the project itself, or a shadow of it. */
record Site(
    Configuration configuration, Environment environment, Project project, Workbench workbench) {
  /** With the backend that a message picks, where the turn's children then run too. */
  Site picking(Pick pick) {
    return new Site(pick.applyTo(configuration), environment, project, workbench);
  }

  /** The tools that a conversation has here. */
  Toolbox toolbox(Conversation conversation, ActiveSkills active, List<Tool> more) {
    return new Toolbox(
        Stream.of(
                workbench.tools(configuration).stream(),
                IndexTools.of(project.workspace(), project.index(), configuration),
                Stream.<Tool>of(
                    new AskUser(),
                    new Recall(project.memory()),
                    new Learn(project.memory(), conversation),
                    new UseSkill(project.skills(configuration), active)),
                more.stream())
            .<Tool>flatMap(tools -> tools)
            .toList(),
        configuration);
  }
}
