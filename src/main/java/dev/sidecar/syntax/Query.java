package dev.sidecar.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.treesitter.TSLanguage;
import org.treesitter.TSQuery;
import org.treesitter.TSQueryPredicateStep;

/**
 * A compiled query. Tree-sitter leaves predicates to its caller.
 *
 * @param conditions for each pattern
 */
record Query(TSQuery compiled, List<String> captures, List<List<Condition>> conditions) {
  private static final Set<String> PREDICATES = Set.of("eq?", "any-of?", "not-eq?", "not-any-of?");

  /** A capture's text must be one of {@code texts}, or else none of them. */
  record Condition(String capture, Set<String> texts, boolean among) {
    boolean holdsFor(QueryMatch match) {
      return match.captures().getOrDefault(capture, List.of()).stream()
          .allMatch(node -> texts.contains(node.text()) == among);
    }
  }

  static Query compile(TSLanguage grammar, String source) {
    var query = new TSQuery(grammar, source);
    return new Query(
        query,
        IntStream.range(0, query.getCaptureCount()).mapToObj(query::getCaptureNameForId).toList(),
        IntStream.range(0, query.getPatternCount())
            .mapToObj(pattern -> conditions(query, pattern))
            .toList());
  }

  boolean admits(QueryMatch match) {
    List<Condition> all = conditions.get(match.pattern());
    return all.isEmpty() || all.stream().allMatch(each -> each.holdsFor(match));
  }

  private static List<Condition> conditions(TSQuery query, int pattern) {
    var conditions = new ArrayList<Condition>();
    var captures = new ArrayList<String>();
    var words = new ArrayList<String>();
    for (TSQueryPredicateStep step : query.getPredicateForPattern(pattern)) {
      switch (step.getType()) {
        case TSQueryPredicateStepTypeCapture ->
            captures.add(query.getCaptureNameForId(step.getValueId()));
        case TSQueryPredicateStepTypeString ->
            words.add(query.getStringValueForId(step.getValueId()));
        case TSQueryPredicateStepTypeDone -> {
          String name = words.removeFirst();
          if (!PREDICATES.contains(name) || captures.size() != 1) {
            throw new IllegalArgumentException(
                "#%s must be one of %s, on one capture".formatted(name, new TreeSet<>(PREDICATES)));
          }
          conditions.add(
              new Condition(captures.removeFirst(), Set.copyOf(words), !name.startsWith("not-")));
          words.clear();
        }
      }
    }
    return conditions;
  }
}
