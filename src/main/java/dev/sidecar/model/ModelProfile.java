package dev.sidecar.model;

/**
 * What is known about the model in use.
 *
 * @param window the context that the backend really gives it, in tokens
 * @param billionParameters its size; 0 if unknown
 * @param nativeTools false when tools are described in the prompt, so that calls arrive as text
 */
public record ModelProfile(
    String name, int window, double billionParameters, boolean nativeTools, boolean vision) {}
