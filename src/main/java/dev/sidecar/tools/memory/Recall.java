package dev.sidecar.tools.memory;

import static dev.sidecar.model.Parameter.Type.STRING;
import static dev.sidecar.model.Parameter.optional;
import static dev.sidecar.model.Parameter.required;
import static java.util.stream.Collectors.joining;

import dev.sidecar.agent.Action;
import dev.sidecar.agent.Arguments;
import dev.sidecar.agent.PermissionClass;
import dev.sidecar.agent.Tool;
import dev.sidecar.agent.ToolResult;
import dev.sidecar.base.Texts;
import dev.sidecar.memory.Filter;
import dev.sidecar.memory.Hit;
import dev.sidecar.memory.ItemType;
import dev.sidecar.memory.Memory;
import dev.sidecar.model.ToolSpec;
import java.util.List;
import java.util.stream.Stream;

/** Searches the project's memory. */
public record Recall(Memory memory) implements Tool {
  static final String[] TYPES =
      Stream.of(ItemType.values()).map(ItemType::toString).toArray(String[]::new);

  private static final int HITS = 8;

  @Override
  public ToolSpec spec() {
    return ToolSpec.of(
        "recall",
        "Search the project's memory for decisions, constraints, lessons and other knowledge.",
        required("query", STRING, ""),
        optional("type", STRING, "").oneOf(TYPES));
  }

  @Override
  public PermissionClass permissionClass() {
    return PermissionClass.READ;
  }

  @Override
  public Action prepare(Arguments arguments) {
    String query = arguments.text("query");
    Filter filter =
        arguments
            .optionalText("type")
            .flatMap(ItemType::named)
            .map(Filter.ACTIVE::ofType)
            .orElse(Filter.ACTIVE);
    return new Action(
        query,
        List.of(),
        context -> {
          List<Hit> hits = memory.recall(query, filter, HITS);
          String lines = hits.stream().map(hit -> "- " + hit.item().line()).collect(joining("\n"));
          return ToolResult.of(
              hits.isEmpty()
                  ? "The project's memory holds nothing on that."
                  : Texts.headAndTail(lines, context.resultLimit()),
              Texts.count(hits.size(), "item"));
        });
  }
}
