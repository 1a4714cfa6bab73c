package dev.sidecar.workspace.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A three-way merge by lines. Unlike git's, it lets the two sides change neighbouring lines. */
public final class Merge {
  private record Patch(int start, int end, List<String> lines) {}

  private Merge() {}

  /** {@code base} with the changes of both sides; empty if they overlap. */
  public static Optional<String> of(String base, String ours, String theirs) {
    List<String> baseLines = Lines.split(base);
    List<Patch> patches =
        Stream.concat(patches(baseLines, ours), patches(baseLines, theirs))
            .distinct()
            .sorted(Comparator.comparingInt(Patch::start).thenComparingInt(Patch::end))
            .toList();
    var merged = new ArrayList<String>();
    var previous = new Patch(-1, 0, List.of());
    for (Patch patch : patches) {
      boolean samePlace = patch.start() == previous.start() && patch.end() == previous.end();
      if (samePlace || patch.start() < previous.end()) {
        return Optional.empty();
      }
      merged.addAll(baseLines.subList(previous.end(), patch.start()));
      merged.addAll(patch.lines());
      previous = patch;
    }
    merged.addAll(baseLines.subList(previous.end(), baseLines.size()));
    // One side's unterminated last line would run into what the other side put after it.
    boolean joinsLines =
        merged.stream()
            .limit(Math.max(0, merged.size() - 1))
            .anyMatch(line -> Lines.end(line).isEmpty());
    return joinsLines ? Optional.empty() : Optional.of(String.join("", merged));
  }

  /** Like {@link #of}, for whole files. Binary ones merge only if one side left them alone. */
  public static Optional<byte[]> ofFiles(byte[] base, byte[] ours, byte[] theirs) {
    if (Arrays.equals(base, ours) || Arrays.equals(ours, theirs)) {
      return Optional.of(theirs);
    }
    if (Arrays.equals(base, theirs)) {
      return Optional.of(ours);
    }
    TextFile old = TextFile.decode(base);
    TextFile mine = TextFile.decode(ours);
    TextFile other = TextFile.decode(theirs);
    return old.isBinary() || mine.isBinary() || other.isBinary()
        ? Optional.empty()
        : of(old.text(), mine.text(), other.text())
            .map((mine.hasEncodingOf(old) ? other : mine)::encode);
  }

  private static Stream<Patch> patches(List<String> base, String side) {
    List<String> lines = Lines.split(side);
    return Hunk.between(base, lines).stream()
        .map(hunk ->
            new Patch(
                hunk.oldStart(), hunk.oldEnd(), lines.subList(hunk.newStart(), hunk.newEnd())));
  }
}
