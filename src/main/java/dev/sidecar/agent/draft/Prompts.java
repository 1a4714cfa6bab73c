package dev.sidecar.agent.draft;

import dev.sidecar.base.Resources;
import tools.jackson.databind.JsonNode;

/** What is said to a model that drafts. */
final class Prompts {
  private static final JsonNode TEXTS = Resources.json(Prompts.class, "prompts.json");

  private Prompts() {}

  static String text(String name, Object... values) {
    return TEXTS.required(name).asString().formatted(values);
  }
}
