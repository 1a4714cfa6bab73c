package dev.sidecar.agent;

import static java.util.stream.Collectors.joining;

import dev.sidecar.base.Stems;
import dev.sidecar.model.Parameter;
import dev.sidecar.model.ToolSpec;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds tools, and what they offer, by name or by need. */
record DescribeTool(List<Tool> tools, Supplier<List<DormantTool>> dormant) implements Tool {
  private static final int MATCHES = 3;
  private static final ToolSpec SPEC =
      ToolSpec.of(
          "describe_tool",
          "Find more tools and skills: run tests, search code by meaning, find or delete files,"
              + " recall or remember, ask the user.",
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
  public PermissionClass permissionClass() {
    return PermissionClass.READ;
  }

  @Override
  public Action prepare(Arguments arguments) {
    String need = arguments.text("name").strip();
    return new Action(need, List.of(), _ -> describe(find(need)));
  }

  private List<Offer> find(String need) {
    List<Offer> all =
        Stream.concat(
                tools.stream()
                    .map(Tool::spec)
                    .map(spec ->
                        new Offer(
                            spec.name(),
                            spec.description(),
                            "%s\nArguments: %s".formatted(spec.signature(), spec.schema()))),
                Stream.concat(
                    tools.stream().flatMap(tool -> tool.offers().stream()),
                    dormant.get().stream().map(DormantTool::offer)))
            .toList();
    List<Offer> named = all.stream().filter(offer -> offer.name().equalsIgnoreCase(need)).toList();
    Set<String> wanted = Stems.of(need);
    return !named.isEmpty()
        ? named
        : all.stream()
            .filter(offer -> score(offer, wanted) > 0)
            .sorted(Comparator.comparingLong(offer -> -score(offer, wanted)))
            .limit(MATCHES)
            .toList();
  }

  private ToolResult describe(List<Offer> found) {
    if (found.isEmpty()) {
      return ToolResult.of(
          tools.stream()
              .map(tool -> tool.spec().name())
              .collect(joining(", ", "No tool matches that. There are: ", ".")),
          "no match");
    }
    String text =
        found.stream()
            .map(offer -> "%s: %s\n%s".formatted(offer.name(), offer.description(), offer.usage()))
            .collect(joining("\n\n", "", "\n\nTo call one, give use_tool its name and arguments."));
    return ToolResult.of(text, found.stream().map(Offer::name).collect(joining(", ")));
  }

  private static long score(Offer offer, Set<String> wanted) {
    return 3 * Stems.shared(Stems.of(offer.name()), wanted)
        + Stems.shared(Stems.of(offer.description()), wanted);
  }
}
