package dev.sidecar.tools.visuals;

import static dev.sidecar.testing.ScriptedModel.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidecar.testing.AgentFixture;
import dev.sidecar.testing.ScriptedModel;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VisualsTest extends AgentFixture {

  @Test
  void aDiagramIsShownByItsIndex() {
    project.write(
        "d.md",
        "\uFEFF```mermaid\r\n"
            + "graph TD\r\n"
            + "```\r\n"
            + "```java\r\n"
            + "x\r\n"
            + "```\r\n"
            + "- item\r\n"
            + "  ~~~Mermaid\r\n"
            + "  pie\r\n"
            + "  ~~~\r\n");

    assertThat(
            shown(
                call("display_diagram", "path", "d.md"),
                call("display_diagram", "path", "d.md", "index", 1)))
        .containsExactly("```mermaid\ngraph TD\n```", "```mermaid\npie\n```");
  }

  @Test
  void aMissingDiagramSaysWhatThereIs() {
    project.write("d.mmd", "pie");

    assertThat(
            shown(
                call("display_diagram", "path", "d.mmd", "index", 1),
                call("display_diagram", "path", "notes.txt")))
        .isEmpty();
    assertThat(model.seen(-1)).contains("has 1 diagram", "has no diagram");
  }

  @Test
  void eachTypeIsDrawn() {
    assertThat(
            shown(
                viz("chart", List.of(10, "-2.5", 0), "a", "bb", "c"),
                viz(
                    "table",
                    List.of(List.of("a|b", 1), Map.of("n", 2, "name", "<i>")),
                    "name",
                    "n"),
                viz("timeline", List.of("Start"), "2026"),
                viz("heatmap", List.of(List.of(0, 1, 4)), "row")))
        .containsExactly(
            "```text\na  %s 10\nbb %s -2.5\nc   0\n```".formatted("█".repeat(30), "░".repeat(8)),
            "| name | n |\n| --- | --- |\n| a\\|b | 1 |\n| \\<i\\> | 2 |",
            "- **2026** Start",
            "```text\n    1   3   \nrow · ░░██\n\n· is 0, and ░▒▓█ rise to 4\n```");
  }

  @Test
  void dataThatDoesNotFitIsRefused() {
    assertThat(
            shown(
                viz("chart", List.of(1, 2), "a"),
                viz("chart", List.of("many"), "a"),
                viz("table", List.of(List.of(1)), "a", "b")))
        .isEmpty();
    assertThat(model.seen(-1))
        .contains("one entry for each label", "\"many\" in data is not a number", "Row 1");
  }

  private static ScriptedModel.Line viz(String type, List<?> data, String... labels) {
    return call("render_viz", "type", type, "data", data, "labels", labels);
  }

  private List<String> shown(ScriptedModel.Line... calls) {
    model.then(calls);
    return run("Show me.").events("report").stream()
        .map(event -> event.path("text").asString())
        .toList();
  }
}
