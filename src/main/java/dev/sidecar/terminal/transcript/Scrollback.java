package dev.sidecar.terminal.transcript;

import dev.sidecar.terminal.screen.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Lines that are final and wait to be printed, with one blank line between unlike blocks. */
final class Scrollback {
  enum Block {
    PERSON,
    REPLY,
    REASONING,
    TOOL,
    NOTICE
  }

  private final List<Line> waiting = new ArrayList<>();
  private Optional<Block> last = Optional.empty();
  private boolean gapOwed;

  void add(Block block, List<Line> lines) {
    for (Line line : lines) {
      if (line.isEmpty()) {
        gap();
        continue;
      }
      if (needsGap(block)) {
        waiting.add(Line.EMPTY);
      }
      waiting.add(line);
      last = Optional.of(block);
      gapOwed = false;
    }
  }

  void gap() {
    gapOwed = true;
  }

  /** Lines that are still changing, placed where they will be once they are added. */
  List<Line> preview(Block block, List<Line> lines) {
    return lines.isEmpty() || !needsGap(block)
        ? lines
        : Stream.concat(Stream.of(Line.EMPTY), lines.stream()).toList();
  }

  List<Line> take() {
    List<Line> taken = List.copyOf(waiting);
    waiting.clear();
    return taken;
  }

  private boolean needsGap(Block block) {
    return last.isPresent() && (gapOwed || last.get() != block);
  }
}
