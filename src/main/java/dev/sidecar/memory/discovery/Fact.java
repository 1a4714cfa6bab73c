package dev.sidecar.memory.discovery;

import dev.sidecar.memory.ItemType;

/**
 * Something that a file says.
 *
 * @param supersededBy what has replaced it, by the file's own account; else empty
 */
public record Fact(ItemType type, String content, String supersededBy) {
  Fact(ItemType type, String content) {
    this(type, content, "");
  }
}
