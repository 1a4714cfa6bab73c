package dev.sidecar.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sidecar.base.Hashes;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Counts calls that are made again and come back with the same result. */
final class LoopDetector {
  private static final Pattern DURATION =
      Pattern.compile("(?<![\\d.])\\d++(?:\\.\\d++)? ?(?:m?s|seconds?)\\b");

  private final Map<String, Integer> writes = new HashMap<>();
  private final Map<String, Integer> others = new HashMap<>();

  /** How often this step has now happened with nothing new in between. */
  int count(Step step) {
    String call = step.tool() + step.arguments();
    if (step.writes() && !step.result().failed()) {
      int times = tally(writes, call);
      if (times == 1) {
        others.clear(); // Looking or testing again after a new edit is no repeat.
      }
      return times;
    }
    String text = step.result().text();
    String outcome = step.onlyReads() ? text : DURATION.matcher(text).replaceAll("");
    return tally(others, call + outcome);
  }

  private static int tally(Map<String, Integer> counts, String what) {
    return requireNonNull(counts.merge(Hashes.sha256(what.getBytes(UTF_8)), 1, Integer::sum));
  }
}
