package dev.sidecar.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidecar.testing.Protocol;
import dev.sidecar.testing.ProtocolFixture;
import dev.sidecar.testing.StubServer;
import dev.sidecar.testing.Wire;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import tools.jackson.databind.node.ObjectNode;

/**
 * Has the TypeScript compiler check what we send, and what our stubs answer, against the official
 * SDKs' types. Needs, in SDK_NODE_MODULES, the packages that .ci/run installs.
 */
@Tag("real")
@Timeout(180)
class OfficialTypesTest extends ProtocolFixture {
  private static final String PRELUDE =
      """
      import type Anthropic from "@anthropic-ai/sdk";
      import type OpenAI from "openai";
      import type * as Groq from "groq-sdk/resources/chat/completions";
      import type { ChatRequest$Outbound } from "@openrouter/sdk/models/chatrequest";
      type Some<T> = T extends object ? { [K in keyof T]?: Some<T[K]> } : T;
      """;

  private static final Map<Protocol, String> REQUESTS =
      Map.of(
          Protocol.ANTHROPIC, "Anthropic.MessageCreateParamsStreaming",
          Protocol.OPENAI_CHAT, "OpenAI.ChatCompletionCreateParamsStreaming",
          Protocol.OPENAI_RESPONSES, "OpenAI.Responses.ResponseCreateParamsStreaming",
          Protocol.GROQ, "Groq.ChatCompletionCreateParamsStreaming",
          Protocol.OPENROUTER, "ChatRequest$Outbound");

  private static final Map<Protocol, String> EVENTS =
      Map.of(
          Protocol.ANTHROPIC, "Anthropic.RawMessageStreamEvent",
          Protocol.OPENAI_RESPONSES, "OpenAI.Responses.ResponseStreamEvent",
          Protocol.GROQ, "Groq.ChatCompletionChunk");

  @Test
  void requestsAndStubsFitTheOfficialTypes_andAStrayFieldDoesNot() throws Exception {
    var source = new StringBuilder(PRELUDE);
    for (Map.Entry<Protocol, String> each : REQUESTS.entrySet()) {
      Wire wire = connect(each.getKey(), "agentSeed", "7");
      server.requests.clear();
      wire.ask(after(wire.ask()));
      wire.model.chat(
          new ChatRequest(
              "", List.of(PICTURE), List.of(), 100, false, Optional.of(Wire.READ.schema())),
          wire);
      for (StubServer.Request request : server.to(each.getKey().path)) {
        source.append("(%s) satisfies %s;\n".formatted(request.body(), each.getValue()));
      }
      source.append(
          "// @ts-expect-error\n(%s) satisfies %s;\n"
              .formatted(
                  ((ObjectNode) server.last(each.getKey().path)).put("stray", 1), each.getValue()));
    }
    EVENTS.forEach((protocol, type) ->
        protocol
            .events()
            .forEach(event -> source.append("(%s) satisfies Some<%s>;\n".formatted(event, type))));

    Path modules =
        Path.of(
            requireNonNull(
                System.getenv("SDK_NODE_MODULES"), "Set SDK_NODE_MODULES as .ci/run does"));
    Files.createSymbolicLink(
        sandbox.write("sent.mts", source.toString()).root().resolve("node_modules"), modules);
    Process compiler =
        new ProcessBuilder(
                modules.resolve(".bin/tsc").toString(),
                "--noEmit",
                "--strict",
                "--skipLibCheck",
                "--module",
                "nodenext",
                "--target",
                "es2022",
                "sent.mts")
            .directory(sandbox.root().toFile())
            .redirectErrorStream(true)
            .start();
    String faults = new String(compiler.getInputStream().readAllBytes(), UTF_8);
    assertThat(compiler.waitFor()).as(faults).isZero();
  }
}
