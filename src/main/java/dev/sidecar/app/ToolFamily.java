package dev.sidecar.app;

import dev.sidecar.agent.SideRequest;
import dev.sidecar.agent.Tool;
import dev.sidecar.agent.conversation.Conversation;
import dev.sidecar.base.Environment;
import dev.sidecar.config.Configuration;
import dev.sidecar.config.Setting;
import dev.sidecar.context.skills.ActiveSkills;
import dev.sidecar.workspace.Workspace;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Tools that come and go together. They are not made while the family is off, except to be
 * described, so making them must start and load nothing.
 *
 * @param needs what switches it on, to follow "It needs"; empty if it is always on
 */
record ToolFamily(
    String name, String needs, Predicate<Supplies> isOn, Function<Supplies, List<Tool>> tools) {
  /** What one conversation's tools are made from. */
  record Supplies(
      Site site, Conversation conversation, ActiveSkills skills, Delegation parent, Role role) {
    Configuration configuration() {
      return site.configuration();
    }

    Environment environment() {
      return site.environment();
    }

    Project project() {
      return site.project();
    }

    Workspace workspace() {
      return project().workspace();
    }

    Workbench workbench() {
      return site.workbench();
    }

    SideRequest.Opener models() {
      return models(configuration());
    }

    SideRequest.Opener models(Configuration settings) {
      return dialog -> role.models().beside(settings, dialog);
    }
  }

  static ToolFamily of(String name, Function<Supplies, List<Tool>> tools) {
    return new ToolFamily(name, "", _ -> true, tools);
  }

  ToolFamily switchedBy(Setting<Boolean> setting) {
    return needing(setting.key() + " set to true", at -> at.configuration().get(setting));
  }

  ToolFamily needing(String what, Predicate<Supplies> isMet) {
    return new ToolFamily(name, what, isMet, tools);
  }
}
