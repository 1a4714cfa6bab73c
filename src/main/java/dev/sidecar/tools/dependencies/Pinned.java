package dev.sidecar.tools.dependencies;

/** A name and its exact version, which is empty for a range. */
record Pinned(String name, String version) {}
