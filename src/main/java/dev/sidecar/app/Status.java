package dev.sidecar.app;

import dev.sidecar.permissions.Mode;

/**
 * What a status line shows.
 *
 * @param window 0 until the backend has been reached
 */
public record Status(String model, Mode mode, int contextTokens, int window, boolean verbose) {}
