package dev.sidecar.terminal.transcript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidecar.terminal.screen.Line;
import dev.sidecar.terminal.screen.Style;
import java.util.List;
import org.junit.jupiter.api.Test;

class DiffViewTest {
  @Test
  void aRemovedLineThatLooksLikeAHeaderIsShown() {
    DiffView diff =
        DiffView.of("--- a/q.sql\n+++ b/q.sql\n@@ -7,2 +7,1 @@\n--- comment\n select\n");
    assertThat(diff.rows())
        .map(row -> row.gutter().then(row.content()).text())
        .containsExactly("    7 - -- comment", "    7   select");
    assertThat(diff.counts().text()).isEqualTo("+0 -1");
  }

  @Test
  void theWordThatChangedStandsOut() {
    assertThat(marked("@@ -1 +1 @@\n-return total + 10;\n+return total + 15;\n"))
        .containsExactly("10", "15");
  }

  @Test
  void aRewrittenLineIsNotMarked() {
    assertThat(marked("@@ -1 +1 @@\n-return total;\n+throw new Failure();\n")).isEmpty();
  }

  private static List<String> marked(String diff) {
    return DiffView.of(diff).rows().stream()
        .flatMap(row -> row.content().spans().stream())
        .filter(span -> span.styles().contains(Style.INVERSE))
        .map(Line.Span::text)
        .toList();
  }
}
