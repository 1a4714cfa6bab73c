package dev.sidecar.tools.git;

import dev.sidecar.agent.Action;
import dev.sidecar.agent.Arguments;
import dev.sidecar.agent.Tool;
import dev.sidecar.agent.ToolException;
import dev.sidecar.model.ToolSpec;
import java.util.Optional;

/** A git tool: its declaration, and how a call becomes an action. */
record GitTool(ToolSpec spec, Preparation preparation) implements Tool {
  @FunctionalInterface
  interface Preparation {
    Action prepare(Arguments arguments) throws ToolException;
  }

  @Override
  public Action prepare(Arguments arguments) throws ToolException {
    return preparation.prepare(arguments);
  }

  /** The name of a branch, commit or remote, which git cannot take for an option or a file. */
  static Optional<String> name(Arguments arguments, String parameter) throws ToolException {
    String name = arguments.optionalText(parameter).orElse("").strip();
    if (name.startsWith("-") || name.contains(":") || name.contains("\0")) {
      throw new ToolException(parameter + " must be a plain name, such as main or origin.");
    }
    return Optional.of(name).filter(given -> !given.isEmpty());
  }
}
