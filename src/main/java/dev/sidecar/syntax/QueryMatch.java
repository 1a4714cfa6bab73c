package dev.sidecar.syntax;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One match of a query.
 *
 * @param pattern which of the query's patterns matched, from 0
 * @param captures by name, without the {@code @}
 */
public record QueryMatch(int pattern, Map<String, List<Node>> captures) {
  public boolean has(String capture) {
    return captures.containsKey(capture);
  }

  public Optional<Node> first(String capture) {
    List<Node> nodes = captures.get(capture);
    return nodes == null ? Optional.empty() : Optional.of(nodes.getFirst());
  }
}
