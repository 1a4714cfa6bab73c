package dev.sidecar.model.ollama;

import static dev.sidecar.testing.StubOllama.DONE;
import static dev.sidecar.testing.StubOllama.saying;
import static dev.sidecar.testing.StubServer.ok;
import static dev.sidecar.testing.StubServer.status;
import static dev.sidecar.testing.Wire.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidecar.base.Json;
import dev.sidecar.model.Image;
import dev.sidecar.model.Message;
import dev.sidecar.model.ModelException;
import dev.sidecar.model.RawCall;
import dev.sidecar.model.Reply;
import dev.sidecar.model.ToolCall;
import dev.sidecar.testing.Processes;
import dev.sidecar.testing.Sandbox;
import dev.sidecar.testing.StubOllama;
import dev.sidecar.testing.StubServer;
import dev.sidecar.testing.Wire;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OllamaModelTest {
  private static final String CHAT = "/api/chat";
  private static final String CALL =
      "{\"message\":{\"tool_calls\":[{\"function\":{\"name\":\"read_file\",\"arguments\":{\"path\":\"a\"}}}]}}\n";
  private static final Message[] HISTORY = {
    new Message.User("See", List.of(new Image("image/png", "QUJD")), Message.Origin.PERSON),
    new Message.Assistant(
        "",
        "Hm",
        List.of(new ToolCall("c1", "read_file", Json.object().put("path", "a"), Json.object())),
        Json.object()),
    new Message.Result("c1", "read_file", "alpha", false)
  };

  private final StubOllama ollama = new StubOllama();
  private final StubServer server = ollama.server;
  private Sandbox sandbox;
  private Wire wire;

  @BeforeEach
  void serve(@TempDir Path scratch) {
    sandbox = new Sandbox(scratch).userSettings("{\"model\": \"m\"}");
    ollama.serve(sandbox).has("m", "tools", "thinking", "vision");
  }

  @AfterEach
  void stop() {
    wire.close();
    ollama.close();
  }

  @Test
  void streamsReasoningTextAndCalls() throws Exception {
    server.on(
        CHAT,
        StubServer.byteByByte(
            "{\"message\":{\"thinking\":\"Hm\"}}\n\n" + saying("né 🙂") + CALL + DONE));
    assertThat(connect().ask())
        .isEqualTo(
            new Reply(
                "né 🙂",
                "Hm",
                List.of(new RawCall("read_file", "{\"path\":\"a\"}")),
                false,
                new Reply.Usage(102, 9).costing(OptionalDouble.of(0)),
                Json.object()));
    assertThat(wire.reasoning + "|" + wire.text).isEqualTo("Hm|né 🙂");
  }

  @Test
  void setsTheWindowAndForbidsTruncation() throws Exception {
    connect().ask();
    assertThat(server.last(CHAT).toString())
        .contains("\"num_ctx\":8192", "\"truncate\":false", "\"shift\":false", "\"think\":true");
    wire.close();
    connect("ollama.numCtx", "3000", "ollama.disableThinking", "true").ask();
    assertThat(server.last(CHAT).toString()).contains("\"num_ctx\":3000", "\"think\":false");
  }

  @Test
  void sendsHistoryInOllamasOwnForm() throws Exception {
    connect().ask(HISTORY);
    assertThat(server.last(CHAT).path("messages"))
        .isEqualTo(
            json(
                """
                [{"role":"system","content":"Be brief."},
                 {"role":"user","content":"See","images":["QUJD"]},
                 {"role":"assistant","content":"","thinking":"Hm",
                  "tool_calls":[{"id":"c1","function":{"name":"read_file","arguments":{"path":"a"}}}]},
                 {"role":"tool","content":"alpha","tool_name":"read_file","tool_call_id":"c1"}]
                """));
  }

  @Test
  void aPlainModelGetsEverythingAsText() throws Exception {
    ollama.has("m");
    connect().ask(HISTORY);
    assertThat(server.last(CHAT).propertyNames()).doesNotContain("tools", "think");
    assertThat(server.last(CHAT).toString())
        .contains("read_file(path)", "<tool_response>\\nalpha", "cannot see images")
        .doesNotContain("QUJD", "tool_calls");
  }

  @Test
  void adoptsTheGrantedWindowAndReportsASpillOnce() throws Exception {
    server.on(
        "/api/ps",
        ok(
            "{\"models\":[{\"name\":\"m:latest\",\"context_length\":4096,\"size\":100,\"size_vram\":70}]}"));
    connect().ask();
    wire.ask();
    assertThat(wire.model.profile().window()).isEqualTo(4096);
    assertThat(wire.warnings).singleElement().asString().contains("30% of m", "CPU");
    assertThat(server.last(CHAT).at("/options/num_ctx").asInt())
        .as("a change would load the model again")
        .isEqualTo(8192);
  }

  @Test
  void reportsOverflowAndCutOffReplies() throws Exception {
    server.on(
        CHAT,
        status(400, "{\"error\":\"the input length exceeds the context length\"}"),
        ok(DONE.replace("stop", "length")));
    assertThatThrownBy(connect()::ask)
        .hasFieldOrPropertyWithValue("kind", ModelException.Kind.OVERFLOW);
    assertThat(wire.ask().cutOff()).isTrue();
  }

  @Test
  void anErrorAfterACallFailsTheReply() throws Exception {
    server.on(CHAT, ok(CALL + "{\"error\":\"runner stopped\"}\n"));
    assertThatThrownBy(connect()::ask)
        .isInstanceOf(ModelException.class)
        .hasMessageContaining("runner stopped");
  }

  @Test
  void aReplyThatBreaksOffIsAskedForAgain() throws Exception {
    server.on(CHAT, ok(CALL + "{\"mess"), ok(saying("Hello.") + DONE));
    assertThat(connect().ask().calls()).isEmpty();
    assertThat(wire.text).hasToString("Hello.");
  }

  @Test
  void cancellingHangsUp() throws Exception {
    var hungUp = new CountDownLatch(1);
    server.on(CHAT, StubServer.endless(saying("la "), hungUp));
    assertThat(connect().interruptedWhen(() -> !wire.text.isEmpty()))
        .isInstanceOf(InterruptedException.class);
    Processes.await("the server sees the hang-up", () -> hungUp.getCount() == 0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/v1", "/api", "/api/chat"})
  void usesTheNativeApiWhicheverAddressIsGiven(String path) throws Exception {
    server.on("/v1/models", ok("{\"data\":[{\"id\":\"m\",\"owned_by\":\"library\"}]}"));
    connect("baseUrl", server.url() + path).ask();
    assertThat(server.last(CHAT).has("truncate")).isTrue();
  }

  private Wire connect(String... settings) throws InterruptedException {
    wire = new Wire(sandbox, settings);
    return wire;
  }
}
