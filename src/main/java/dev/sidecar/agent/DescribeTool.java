package dev.sidecar.agent;

import static java.util.stream.Collectors.joining;

import dev.sidecar.model.Parameter;
import dev.sidecar.model.ToolSpec;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds tools by name or by need. */
record DescribeTool(List<ToolSpec> tools) implements Tool {
  private static final int MATCHES = 3;
  private static final int STEM = 4;
  private static final ToolSpec SPEC =
      ToolSpec.of(
          "describe_tool",
          "Find more tools: run tests, find or delete files, ask the user.",
          Parameter.required("name", Parameter.Type.STRING, "A tool's name, or what you need"));

  @Override
  public ToolSpec spec() {
    return SPEC;
  }

  @Override
  public boolean isCommon() {
    return true;
  }

  @Override
  public Action prepare(Arguments arguments) {
    String need = arguments.text("name").strip();
    return new Action(need, List.of(), _ -> describe(find(need)));
  }

  private List<ToolSpec> find(String need) {
    List<ToolSpec> named =
        tools.stream().filter(tool -> tool.name().equalsIgnoreCase(need)).toList();
    Set<String> wanted = stems(need);
    return !named.isEmpty()
        ? named
        : tools.stream()
            .filter(tool -> score(tool, wanted) > 0)
            .sorted(Comparator.comparingLong(tool -> -score(tool, wanted)))
            .limit(MATCHES)
            .toList();
  }

  private ToolResult describe(List<ToolSpec> found) {
    if (found.isEmpty()) {
      return ToolResult.of(
          tools.stream()
              .map(ToolSpec::name)
              .collect(joining(", ", "No tool matches that. There are: ", ".")),
          "no match");
    }
    String text =
        found.stream()
            .map(tool ->
                "%s: %s\nArguments: %s"
                    .formatted(tool.signature(), tool.description(), tool.schema()))
            .collect(joining("\n\n", "", "\n\nTo call one, give use_tool its name and arguments."));
    return ToolResult.of(text, found.stream().map(ToolSpec::name).collect(joining(", ")));
  }

  private static long score(ToolSpec tool, Set<String> wanted) {
    return 3 * stems(tool.name()).stream().filter(wanted::contains).count()
        + stems(tool.description()).stream().filter(wanted::contains).count();
  }

  private static Set<String> stems(String text) {
    return Pattern.compile("\\P{L}+")
        .splitAsStream(text.toLowerCase(Locale.ROOT))
        .filter(word ->
            word.length() > 2 && !Set.of("the", "and", "for", "with", "tool").contains(word))
        .map(word -> word.substring(0, Math.min(STEM, word.length())))
        .collect(Collectors.toSet());
  }
}
