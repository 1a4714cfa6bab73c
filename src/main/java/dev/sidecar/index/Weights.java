package dev.sidecar.index;

import static java.util.stream.Collectors.joining;

import dev.sidecar.base.Resources;
import tools.jackson.databind.JsonNode;

/** The numbers of {@code ranking.json}, which explains them. */
final class Weights {
  static final JsonNode TABLE = Resources.json(Weights.class, "ranking.json");
  static final String COLUMNS =
      TABLE.required("columns").valueStream().map(JsonNode::asString).collect(joining(", "));

  private Weights() {}

  static double of(String name) {
    return TABLE.required(name).asDouble();
  }
}
