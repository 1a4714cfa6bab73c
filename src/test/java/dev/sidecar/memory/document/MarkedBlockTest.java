package dev.sidecar.memory.document;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class MarkedBlockTest {
  @Provide
  Arbitrary<String> documents() {
    return Arbitraries.of(
            "# Title",
            "",
            "text",
            "- item",
            "> quote",
            "<div>",
            "    code",
            "```\n" + MarkedBlock.MEMORY.around("shown") + "\n```")
        .list()
        .ofMaxSize(8)
        .flatMap(lines ->
            Arbitraries.of("\n", "\r\n")
                .map(end ->
                    lines.stream()
                        .map(line -> line.startsWith("```") ? "\n" + line + "\n" : line + "\n")
                        .collect(joining())
                        .replace("\n", end)));
  }

  @Property(tries = 300, seed = "3")
  void onlyTheBlockChanges(@ForAll("documents") String above, @ForAll("documents") String below) {
    String first = MarkedBlock.MEMORY.putInto("f", above, "one");

    assertThat(MarkedBlock.MEMORY.removeFrom("f", first)).isEqualTo(above);
    assertThat(MarkedBlock.MEMORY.putInto("f", first + below, "two").replace("\r", ""))
        .isEqualTo((first.replace("one", "two") + below).replace("\r", ""));
  }

  @Test
  void aLostMarkOrAnOpenFenceIsReported() {
    assertThatThrownBy(
            () -> MarkedBlock.MEMORY.putInto("A.md", "<!-- sidecar:begin memory -->\nmine\n", "x"))
        .hasMessageContaining("do not pair up");
    assertThatThrownBy(() -> MarkedBlock.MEMORY.putInto("A.md", "```\nopen\n", "x"))
        .hasMessageContaining("code fence");
  }
}
