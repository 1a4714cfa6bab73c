package dev.sidecar.index.graph;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Remembers answers, and cuts short a question that depends on itself or goes too deep. */
final class Memo {
  private static final int DEEPEST = 150;

  private final Map<List<Object>, Optional<Meaning>> answers = new HashMap<>();
  private int depth;

  Optional<Meaning> answer(Supplier<Optional<Meaning>> work, Object... question) {
    List<Object> key = List.of(question);
    Optional<Meaning> known = answers.get(key);
    if (known != null) {
      return known;
    }
    if (depth >= DEEPEST) {
      return Optional.of(Meaning.Unresolved.UNKNOWN);
    }
    answers.put(key, Optional.empty());
    depth++;
    Optional<Meaning> answer = work.get();
    depth--;
    answers.put(key, answer);
    return answer;
  }
}
