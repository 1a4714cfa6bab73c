package dev.sidecar.workspace.sandbox;

import static java.util.stream.Collectors.joining;

import dev.sidecar.base.Resources;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** The contents of {@code sandbox.json}. */
final class Table {
  static final JsonNode PLACES = Resources.json(Table.class, "sandbox.json");
  static final Pattern HIDDEN_VARIABLE = anyOf("hiddenVariables");

  private Table() {}

  static Pattern anyOf(String key) {
    return Pattern.compile(
        PLACES.path(key).valueStream().map(JsonNode::asString).collect(joining("|")));
  }
}
