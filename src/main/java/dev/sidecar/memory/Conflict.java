package dev.sidecar.memory;

/** Two items in force that seem unable to both hold, and why. */
public record Conflict(Item older, Item newer, String reason) {}
