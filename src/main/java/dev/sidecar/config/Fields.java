package dev.sidecar.config;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;

/** Reads the members of one object in a setting. */
final class Fields {
  /** A member is missing or wrong. */
  static final class Wrong extends RuntimeException {}

  private final Map<String, JsonNode> unread = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  Fields(JsonNode object) {
    object.forEachEntry(unread::put);
  }

  <T> T required(String name, SettingType<T> type) {
    return Optional.ofNullable(unread.remove(name)).flatMap(type::read).orElseThrow(Wrong::new);
  }

  <T> T optional(String name, SettingType<T> type, T ifAbsent) {
    JsonNode value = unread.remove(name);
    return value == null || value.isNull() ? ifAbsent : type.read(value).orElseThrow(Wrong::new);
  }

  /**
   * A member that nothing asked for is probably misspelt, and a control would silently not apply.
   */
  boolean allRead() {
    return unread.keySet().stream()
        .allMatch(name -> name.matches("(?i)description|comment|//.*|\\$.*"));
  }
}
