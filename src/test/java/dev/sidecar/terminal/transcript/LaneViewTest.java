package dev.sidecar.terminal.transcript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidecar.agent.Lane;
import dev.sidecar.terminal.screen.Columns;
import dev.sidecar.terminal.screen.Line;
import java.util.List;
import org.junit.jupiter.api.Test;

class LaneViewTest {
  private static final List<Lane> LANES =
      List.of(
          new Lane("a", "1 s", "Left \033[2J 漢字 " + "word ".repeat(30)),
          new Lane("b", "writing", "Right"));

  @Test
  void repliesStandSideBySideWithinTheWidth() {
    for (List<Line> lines : List.of(LaneView.whole(LANES, 63), LaneView.live(LANES, 63))) {
      assertThat(lines).allMatch(line -> Columns.width(line) == 63);
      assertThat(lines.get(2).text()).matches("Left .* │ Right *").doesNotContain("\033");
    }
  }

  @Test
  void aNarrowTerminalGetsOneBelowTheOther() {
    assertThat(LaneView.live(LANES, 40))
        .extracting(Line::text)
        .containsExactly("  a · 1 s", "  b · writing");
    assertThat(LaneView.whole(LANES, 40)).extracting(Line::text).contains("Right");
  }
}
