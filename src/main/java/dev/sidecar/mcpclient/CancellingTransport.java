package dev.sidecar.mcpclient;

import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCNotification;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import reactor.core.publisher.Mono;

/**
 * Tells a server of a call that nobody waits for any more. The SDK keeps a request's id to itself.
 */
final class CancellingTransport implements McpClientTransport {
  private final McpClientTransport inner;
  private final Consumer<Throwable> onRefusal;
  private final Map<CallToolRequest, Object> ids = new ConcurrentHashMap<>();

  /** {@code onRefusal} hears of a connection that failed, for which the SDK would wait on. */
  CancellingTransport(McpClientTransport inner, Consumer<Throwable> onRefusal) {
    this.inner = inner;
    this.onRefusal = onRefusal;
  }

  /** Cancels the call unless it was {@code answered}. */
  void release(CallToolRequest call, boolean answered) {
    Object id = ids.remove(call);
    if (id != null && !answered) {
      var _ =
          inner
              .sendMessage(
                  new JSONRPCNotification("notifications/cancelled", Map.of("requestId", id)))
              .onErrorComplete()
              .subscribe();
    }
  }

  @Override
  public Mono<Void> sendMessage(JSONRPCMessage message) {
    if (message instanceof JSONRPCRequest request
        && request.params() instanceof CallToolRequest call) {
      ids.put(call, request.id());
    }
    return inner.sendMessage(message);
  }

  @Override
  public Mono<Void> connect(Function<Mono<JSONRPCMessage>, Mono<JSONRPCMessage>> handler) {
    return inner.connect(handler).doOnError(onRefusal);
  }

  @Override
  public void setExceptionHandler(Consumer<Throwable> handler) {
    inner.setExceptionHandler(handler);
  }

  @Override
  public List<String> protocolVersions() {
    return inner.protocolVersions();
  }

  @Override
  public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
    return inner.unmarshalFrom(data, type);
  }

  @Override
  public Mono<Void> closeGracefully() {
    return inner.closeGracefully();
  }
}
