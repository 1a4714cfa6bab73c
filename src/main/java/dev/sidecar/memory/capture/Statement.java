package dev.sidecar.memory.capture;

import dev.sidecar.memory.ItemType;

/** A decision, constraint or lesson, as someone put it. */
public record Statement(ItemType type, String content) {}
