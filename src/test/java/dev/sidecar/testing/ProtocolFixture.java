package dev.sidecar.testing;

import dev.sidecar.model.Image;
import dev.sidecar.model.Message;
import dev.sidecar.model.RawCall;
import dev.sidecar.model.Reply;
import dev.sidecar.model.ToolCall;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

/** A stub that can play any backend. */
public abstract class ProtocolFixture {
  protected static final Message.User PICTURE =
      new Message.User("Look.", List.of(new Image("image/png", "QUJD")), Message.Origin.PERSON);

  private final StubOllama stub = new StubOllama();
  private final List<Wire> opened = new ArrayList<>();
  protected final StubServer server = stub.server;
  protected Sandbox sandbox;

  @BeforeEach
  protected void makeSandbox(@TempDir Path scratch) {
    sandbox = new Sandbox(scratch);
  }

  @AfterEach
  protected void stop() {
    opened.forEach(Wire::close);
    stub.close();
  }

  protected void serve(Protocol protocol) {
    protocol.serve(stub, sandbox);
  }

  protected Wire connect(Protocol protocol, String... settings) throws InterruptedException {
    serve(protocol);
    opened.add(new Wire(sandbox, settings));
    return opened.getLast();
  }

  /**
   * A picture, a reply to it, the results of its calls and a remark, as the loop would keep them.
   */
  protected static Message[] after(Reply reply) {
    var calls = new ArrayList<ToolCall>();
    for (RawCall call : reply.calls()) {
      calls.add(
          new ToolCall(
              "call0000" + calls.size(),
              call.name(),
              (ObjectNode) Wire.json(call.arguments()),
              call.opaque()));
    }
    var messages =
        new ArrayList<Message>(
            List.of(
                PICTURE,
                new Message.Assistant(reply.text(), reply.reasoning(), calls, reply.opaque())));
    calls.forEach(call ->
        messages.add(new Message.Result(call.id(), call.name(), "result of " + call.id(), false)));
    messages.add(Message.User.fromSidecar("Go on."));
    return messages.toArray(Message[]::new);
  }
}
