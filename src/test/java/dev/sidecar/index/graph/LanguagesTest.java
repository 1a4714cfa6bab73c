package dev.sidecar.index.graph;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.ParameterizedTest;
import java.nio.file.Path;
import dev.sidecar.app.Project;
import dev.sidecar.base.Resources;
import dev.sidecar.testing.Sandbox;
import java.util.stream.Stream;
import dev.sidecar.index.Symbol;
import org.junit.jupiter.api.io.TempDir;
import dev.sidecar.base.Unattended;
import static org.assertj.core.api.Assertions.assertThat;
/** Each project has namesakes. A line that reaches a symbol ends in that symbol's mark, with "?" if only by name. */
class LanguagesTest {
  @TempDir Path scratch;

  static Stream<String> projects() {
    return Stream.of("java", "kotlin", "c-sharp", "php", "python", "javascript", "typescript", "go", "rust", "ruby", "c", "cpp");
  }

  @ParameterizedTest
  @MethodSource("projects")
  void exactlyTheMarkedLinesReachTheSymbol(String language) throws InterruptedException {
    var sandbox = new Sandbox(scratch);
    List<String> parts = List.of(Resources.text(LanguagesTest.class, language + ".txt").split("(?m)^== ", -1));
    var marks = new HashMap<String, String>();
    for (String part : parts.subList(1, parts.size())) {
      List<String> lines = part.lines().toList();
      sandbox.write(lines.getFirst(), part.substring(part.indexOf('\n') + 1).replaceAll(" «.*", ""));
      for (int i = 1; i < lines.size(); i++) {
        if (lines.get(i).contains("«")) {
          marks.put(lines.getFirst() + ":" + i, lines.get(i).replaceFirst(".*«", "") + " ");
        }
      }
    }
    try (var project = new Project(sandbox::configuration, sandbox.environment(), Unattended.DIALOG)) {
      project.index().refresh(Unattended.DIALOG);
      var graph = new CodeGraph(project.index());
      // The heading has a line for each symbol: its mark, its name and its file.
      for (String line : parts.getFirst().lines().toList()) {
        String[] words = line.split(" ", -1);
        List<Symbol> symbols = graph.definitions(words[1], words[2]);
        var expected = new ArrayList<String>();
        marks.forEach((place, mark) -> Stream.of("", "?").filter(doubt -> mark.contains(words[0] + doubt + " ")).forEach(doubt -> expected.add(place + doubt)));

        assertThat(expected).isNotEmpty();
        assertThat(graph.into(symbols).stream().map(edge -> edge.from().path() + ":" + edge.line() + (edge.resolved() ? "" : "?")).distinct())
            .as(language + " " + line).containsExactlyInAnyOrderElementsOf(expected);
      }
    }
  }
}
