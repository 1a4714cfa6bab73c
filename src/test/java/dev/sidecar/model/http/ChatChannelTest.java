package dev.sidecar.model.http;

import static dev.sidecar.testing.StubServer.endless;
import static dev.sidecar.testing.StubServer.stalling;
import static dev.sidecar.testing.StubServer.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidecar.base.Environment;
import dev.sidecar.model.ModelException;
import dev.sidecar.testing.OpenAiFixture;
import dev.sidecar.testing.Processes;
import dev.sidecar.testing.StubServer;
import dev.sidecar.testing.Wire;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class ChatChannelTest extends OpenAiFixture {
  @Test
  void retriesWhatMayPassAndWaitsAsAsked() throws Exception {
    server.on(
        CHAT,
        refusing(429, "slow down"),
        status(503, "Loading model").header("Retry-After", "0.01"),
        (_, _) -> {},
        (_, _) -> {},
        HELLO);
    Wire wire = connect();
    assertThat(wire.ask().text()).isEqualTo("Hello.");
    assertThat(wire.waits)
        .containsExactly(Duration.ZERO, Duration.ofMillis(10), Duration.ofSeconds(2));
  }

  @Test
  void aConnectionThatWasClosedUnansweredIsReplacedWithoutAWord() throws Exception {
    server.on(CHAT, (_, _) -> {}, HELLO);
    Wire wire = connect();
    assertThat(wire.ask().text()).isEqualTo("Hello.");
    assertThat(wire.waits).isEmpty();
  }

  @Test
  void givesUpAfterFourRetries() {
    server.on(CHAT, refusing(500, "busy"));
    assertThatThrownBy(() -> connect().ask()).hasMessageContaining("500: busy");
    assertThat(server.to(CHAT)).hasSize(5);
  }

  @Test
  void aRefusedKeyIsNeitherRetriedNorShown() {
    sandbox.variable(Environment.API_KEY, "a-made-up-test-key");
    server.on(CHAT, refusing(401, "Bad key a-made-up-test-key"));
    assertThatThrownBy(() -> connect().ask())
        .hasMessageContaining(Environment.API_KEY)
        .hasMessageNotContaining("made-up");
    assertThat(server.to(CHAT).stream().map(request -> request.headers().getFirst("Authorization")))
        .containsExactly("Bearer a-made-up-test-key");
  }

  @Test
  void anAbsentServerIsNamed() {
    String address = "http://127.0.0.1:" + StubServer.freePort();
    assertThatThrownBy(() -> connect("baseUrl", address))
        .hasMessageContaining(address)
        .hasFieldOrPropertyWithValue("kind", ModelException.Kind.UNREACHABLE);
  }

  @Test
  void cancellingHangsUpAndTheNextRequestWorks() throws Exception {
    var hungUp = new CountDownLatch(1);
    server.on(CHAT, endless(saying("la "), hungUp), HELLO);
    Wire wire = connect();
    assertThat(wire.interruptedWhen(() -> !wire.text.isEmpty()))
        .isInstanceOf(InterruptedException.class);
    Processes.await("the server sees the hang-up", () -> hungUp.getCount() == 0);
    assertThat(wire.ask().text()).isEqualTo("Hello.");
  }

  @Test
  void cancelsBeforeAnyAnswerAndBetweenRetries() throws Exception {
    server.on(
        CHAT,
        (_, _) -> new CountDownLatch(1).await(),
        status(429, "later").header("Retry-After", "86400"));
    Wire wire = connect();
    assertThat(wire.interruptedWhen(() -> !server.to(CHAT).isEmpty()))
        .isInstanceOf(InterruptedException.class);
    assertThat(wire.interruptedWhen(() -> !wire.waits.isEmpty()))
        .isInstanceOf(InterruptedException.class);
    assertThat(wire.waits).containsExactly(Duration.ofMinutes(1));
  }

  @Test
  void silenceNamesTheSettingThatAllowsMoreTime() {
    server.on(CHAT, stalling(": ping\n\n"), stalling(saying("Hi")));
    assertThatThrownBy(() -> connect("firstTokenTimeout", "1").ask())
        .hasMessageContaining("config set firstTokenTimeout");
    assertThatThrownBy(() -> connect("requestTimeout", "1").ask())
        .hasMessageContaining("config set requestTimeout");
  }

  @Test
  void aLocalServerGetsLongerToBegin() {
    try (var http = new Http(sandbox.environment())) {
      assertThat(
              Timeouts.from(sandbox.configuration(), http.at(URI.create(server.url())))
                  .firstToken())
          .hasMinutes(30);
      assertThat(
              Timeouts.from(sandbox.configuration(), http.at(URI.create("http://models.invalid")))
                  .firstToken())
          .hasMinutes(5);
    }
  }

  @Test
  void aPromptIsNotRedirectedToAnotherServer() {
    try (var other = new StubServer()) {
      server.on(CHAT, status(307, "").header("Location", other.url() + CHAT));
      assertThatThrownBy(() -> connect().ask()).hasMessageContaining("redirects to " + other.url());
      assertThat(other.requests).isEmpty();
    }
  }
}
