package dev.sidecar.rpc;

/** An error response: one to send, or one that the peer sent. */
public final class RpcException extends RuntimeException {
  public static final int PARSE_ERROR = -32700;
  public static final int INVALID_REQUEST = -32600;
  public static final int METHOD_NOT_FOUND = -32601;
  public static final int INVALID_PARAMS = -32602;
  public static final int INTERNAL_ERROR = -32603;
  public static final int CANCELLED = -32800;

  private final int code;

  public RpcException(int code, String message) {
    super(message);
    this.code = code;
  }

  public static RpcException invalidParams(String message) {
    return new RpcException(INVALID_PARAMS, message);
  }

  public int code() {
    return code;
  }
}
