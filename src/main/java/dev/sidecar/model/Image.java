package dev.sidecar.model;

/** A picture in a message. */
public record Image(String mediaType, String base64) {
  public String dataUrl() {
    return "data:" + mediaType + ";base64," + base64;
  }
}
