package dev.sidecar.memory.audit;

/** One finding of the audit. {@code detail} never holds a secret. */
public record Flaw(Gap gap, String path, int line, String detail) {}
