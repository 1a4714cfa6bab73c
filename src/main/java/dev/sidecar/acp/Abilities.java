package dev.sidecar.acp;

import tools.jackson.databind.JsonNode;

/** What the editor said that it can do. */
record Abilities(boolean readsBuffers, boolean writesBuffers, boolean showsForms) {
  static Abilities of(JsonNode capabilities) {
    return new Abilities(
        capabilities.at("/fs/readTextFile").asBoolean(false),
        capabilities.at("/fs/writeTextFile").asBoolean(false),
        capabilities.at("/elicitation/form").isObject());
  }
}
