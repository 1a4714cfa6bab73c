package dev.sidecar.model;

/** A picture in a message. */
public record Image(String mediaType, String base64) {}
