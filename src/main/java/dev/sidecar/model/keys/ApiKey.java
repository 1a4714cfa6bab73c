package dev.sidecar.model.keys;

/**
 * An API key.
 *
 * @param source completes "The key is in …"
 */
public record ApiKey(String secret, String source) {
  /** Leaves the secret out, so that no message or log can hold it by accident. */
  @Override
  public String toString() {
    return "the key in " + source;
  }
}
