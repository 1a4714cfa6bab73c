package dev.sidecar.model.http;

import dev.sidecar.model.ToolSpec;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** The form of a tool list that Ollama and OpenAI-compatible servers share. */
public final class FunctionTools {
  private FunctionTools() {}

  /** Adds the {@code tools} field, unless there are none: some servers refuse an empty list. */
  public static void declare(List<ToolSpec> tools, ObjectNode request) {
    for (ToolSpec tool : tools) {
      request
          .withArrayProperty("tools")
          .addObject()
          .put("type", "function")
          .putObject("function")
          .put("name", tool.name())
          .put("description", tool.description())
          .set("parameters", tool.schema());
    }
  }
}
