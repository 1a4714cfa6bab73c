package dev.sidecar.workspace.text;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the lines that a failed search was most likely aiming at, to show and never to change. */
final class NearestText {
  private static final int MAX_LINES = 20;
  private static final int MAX_COMPARED = 200;
  private static final double MIN_LIKENESS = 0.4;

  private NearestText() {}

  /** A heading and the lines, or empty if nothing is alike. */
  static Optional<String> describe(String text, String search) {
    List<String> lines = text.lines().toList();
    List<Set<Integer>> wanted =
        search.strip().lines().limit(MAX_LINES).map(NearestText::pairs).toList();
    // Each line votes for the places where the search would start if it were one of its lines.
    double[] votes = new double[lines.size()];
    for (int i = 0; i < lines.size(); i++) {
      Set<Integer> line = pairs(lines.get(i));
      for (int j = 0; j < wanted.size() && j <= i; j++) {
        double likeness = likeness(line, wanted.get(j));
        votes[i - j] += likeness < MIN_LIKENESS ? 0 : likeness * likeness;
      }
    }
    return IntStream.range(0, lines.size())
        .filter(start -> votes[start] > 0)
        .boxed()
        .max(Comparator.comparingDouble(start -> votes[start]))
        .map(start -> {
          int end = Math.min(lines.size(), start + wanted.size());
          return "The nearest text is at line %d:\n%s"
              .formatted(start + 1, String.join("\n", lines.subList(start, end)));
        });
  }

  private static Set<Integer> pairs(String line) {
    String bare = line.strip();
    var pairs = new HashSet<Integer>();
    for (int i = 1; i < Math.min(bare.length(), MAX_COMPARED); i++) {
      pairs.add((bare.charAt(i - 1) << 16) | bare.charAt(i));
    }
    return pairs;
  }

  /** Dice's coefficient. */
  private static double likeness(Set<Integer> a, Set<Integer> b) {
    return a.isEmpty() ? 0 : 2.0 * a.stream().filter(b::contains).count() / (a.size() + b.size());
  }
}
