package dev.sidecar.mcpclient;

/**
 * A server could not be reached, or refused a request. The message is for the user and the model.
 */
public final class McpException extends Exception {
  McpException(String message) {
    super(message);
  }
}
