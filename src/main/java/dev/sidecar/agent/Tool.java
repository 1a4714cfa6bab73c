package dev.sidecar.agent;

import dev.sidecar.model.ToolSpec;
import java.io.IOException;

/** Something that the model can call. */
public interface Tool {
  ToolSpec spec();

  /** Whether it is declared in every request. The others are found with {@code describe_tool}. */
  default boolean isCommon() {
    return false;
  }

  /**
   * Works out what a call would touch. Permission is not decided yet, so this changes nothing, and
   * a failure reveals no file's content.
   *
   * @param arguments already checked against {@link #spec}
   */
  Action prepare(Arguments arguments) throws ToolException, IOException;
}
