package dev.sidecar.workspace.text;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Translates the indentation that a model used into that of the lines it meant. */
final class Indentation {
  private static final int TAB = 4;

  private final List<String> quoted;
  private final List<String> actual;
  private final List<String> file;

  /** The file's indentation for each depth, in columns, that the model quoted. */
  private final NavigableMap<Integer, String> known;

  private Indentation(
      List<String> quoted,
      List<String> actual,
      List<String> file,
      NavigableMap<Integer, String> known) {
    this.quoted = quoted;
    this.actual = actual;
    this.file = file;
    this.known = known;
  }

  /** Empty if the lines nest differently, which in Python or YAML makes them other code. */
  static Optional<Indentation> between(
      List<String> quoted, List<String> actual, List<String> file) {
    // A quotation often starts at the first word, whatever the depth of the lines that follow.
    boolean mayStartAtWord = Lines.indent(quoted.getFirst()).isEmpty() && quoted.size() > 1;
    return depths(quoted, actual, 0)
        .or(() ->
            mayStartAtWord
                ? depths(quoted, actual, 1).filter(d -> d.firstKey() > 0)
                : Optional.empty())
        .map(known -> new Indentation(quoted, actual, file, known));
  }

  private static Optional<NavigableMap<Integer, String>> depths(
      List<String> quoted, List<String> actual, int from) {
    var known = new TreeMap<Integer, String>();
    for (int i = from; i < quoted.size(); i++) {
      String real = Lines.indent(actual.get(i));
      if (!quoted.get(i).isBlank()
          && columns(known.computeIfAbsent(columns(quoted.get(i)), _ -> real)) != columns(real)) {
        return Optional.empty();
      }
    }
    List<Integer> realDepths = known.values().stream().map(Indentation::columns).toList();
    boolean sameOrder = realDepths.equals(realDepths.stream().distinct().sorted().toList());
    return sameOrder && !known.isEmpty() ? Optional.of(known) : Optional.empty();
  }

  /** The lines at the file's depth, in a list that may be changed. */
  List<String> apply(List<String> lines) {
    var fitted = new ArrayList<>(lines);
    String first = lines.stream().filter(line -> !line.isBlank()).findFirst().orElse("");
    String realFirst = Lines.indent(actual.getFirst());
    boolean startsAsQuoted = Lines.indent(first).equals(Lines.indent(quoted.getFirst()));
    if (!startsAsQuoted && Lines.indent(first).equals(realFirst) && !realFirst.isEmpty()) {
      return fitted; // Only the search was off.
    }
    boolean tabs =
        usesTabs(known.values().stream().anyMatch(each -> !each.isEmpty()) ? actual : file);
    double scale = scale(lines, tabs);
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      String indent = i == 0 && startsAsQuoted ? realFirst : indent(columns(line), scale, tabs);
      fitted.set(
          i,
          line.isBlank() ? Lines.end(line) : indent + line.substring(Lines.indent(line).length()));
    }
    return fitted;
  }

  private String indent(int depth, double scale, boolean tabs) {
    var nearest = Objects.requireNonNullElse(known.floorEntry(depth), known.firstEntry());
    if (nearest.getKey() == depth) {
      return nearest.getValue();
    }
    int shift = (int) Math.round((depth - nearest.getKey()) * scale);
    int width = Math.max(0, columns(nearest.getValue()) + shift);
    return tabs ? "\t".repeat(width / TAB) + " ".repeat(width % TAB) : " ".repeat(width);
  }

  /** Columns in the file for each column of the model's. */
  private double scale(List<String> replacement, boolean fileUsesTabs) {
    if (known.size() > 1) {
      List<String> indents = List.copyOf(known.values());
      return (double) (columns(indents.getLast()) - columns(indents.getFirst()))
          / (known.lastKey() - known.firstKey());
    }
    List<String> written = Stream.concat(quoted.stream(), replacement.stream()).toList();
    return usesTabs(written) == fileUsesTabs ? 1 : (double) step(file) / step(written);
  }

  /** The smallest step between depths. One column is alignment, as in a block comment. */
  private static int step(List<String> lines) {
    int[] depths =
        IntStream.concat(
                IntStream.of(0),
                lines.stream().filter(line -> !line.isBlank()).mapToInt(Indentation::columns))
            .filter(depth -> depth % 2 == 0)
            .distinct()
            .sorted()
            .toArray();
    return IntStream.range(1, depths.length).map(i -> depths[i] - depths[i - 1]).min().orElse(TAB);
  }

  private static boolean usesTabs(List<String> lines) {
    return lines.stream().anyMatch(line -> line.startsWith("\t"));
  }

  private static int columns(String line) {
    return Lines.indent(line).chars().map(c -> c == '\t' ? TAB : 1).sum();
  }
}
