package dev.sidecar.cli.memory;

import static java.util.stream.Collectors.joining;

import dev.sidecar.base.Json;
import dev.sidecar.memory.Filter;
import dev.sidecar.memory.Item;
import dev.sidecar.memory.Memory;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "status", description = "Show the memory's size, phase and health.")
final class StatusCommand extends MemoryCommand {
  StatusCommand(Surroundings around) {
    super(around);
  }

  @Override
  void run(Memory memory) {
    List<Item> all = memory.list(Filter.ALL);
    List<Item> items =
        all.stream().filter(item -> !item.personal() && !item.isSuperseded()).toList();
    ObjectNode status =
        Json.object()
            .put(
                "name",
                memory
                    .property(Memory.NAME)
                    .orElse(String.valueOf(folders().mainCheckout().workspace().getFileName())))
            .put("initialized", memory.exists())
            .put("phase", memory.phase().toString())
            .put("total", items.size())
            .put("superseded", all.stream().filter(Item::isSuperseded).count())
            .put("instructions", memory.instructions().size())
            .put("stale_count", memory.stale(Duration.ofDays(StaleCommand.USUAL_DAYS)).size())
            .put("search", memory.searchesByMeaning() ? "meaning and keywords" : "keywords");
    status.set("by_type", tally(items, item -> item.type().toString()));
    status.set("domains", tally(items, Item::domain));
    report(() -> status, () -> text(status));
  }

  private static String text(ObjectNode status) {
    if (!status.path("initialized").asBoolean()) {
      return "This project has no memory yet. Start one with 'sidecar init'.";
    }
    UnaryOperator<String> field =
        name ->
            status.path(name).isObject()
                ? status
                    .path(name)
                    .propertyStream()
                    .map(each -> each.getKey() + " " + each.getValue())
                    .collect(joining(", "))
                : status.path(name).asString();
    return Stream.of(
            Map.entry("Project", "name"),
            Map.entry("Phase", "phase"),
            Map.entry("Items", "total"),
            Map.entry("Types", "by_type"),
            Map.entry("Domains", "domains"),
            Map.entry("Stale", "stale_count"),
            Map.entry("Superseded", "superseded"),
            Map.entry("Instructions", "instructions"),
            Map.entry("Search by", "search"))
        .filter(row -> !field.apply(row.getValue()).isEmpty())
        .map(row -> "%-13s %s".formatted(row.getKey(), field.apply(row.getValue())))
        .collect(joining("\n"));
  }

  private static ObjectNode tally(List<Item> items, Function<Item, String> key) {
    ObjectNode counts = Json.object();
    items.stream()
        .map(key)
        .filter(name -> !name.isEmpty())
        .sorted()
        .forEach(name -> counts.put(name, counts.path(name).asInt(0) + 1));
    return counts;
  }
}
