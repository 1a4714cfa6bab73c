package dev.sidecar.acp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidecar.testing.Sandbox;
import dev.sidecar.testing.ScriptedModel;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A project, a model and an editor for each test. */
@Timeout(120)
abstract class EditorFixture {
  Sandbox sandbox;
  ScriptedModel model;
  FakeEditor editor;

  @BeforeEach
  void start(@TempDir Path scratch) throws IOException {
    sandbox = new Sandbox(scratch).variable("HF_HUB_OFFLINE", "1");
    model = new ScriptedModel().serve(sandbox);
    editor = new FakeEditor(sandbox);
  }

  @AfterEach
  void stop() throws Exception {
    try (var _ = model) {
      editor.close();
    }
  }

  void restart(String... flags) throws Exception {
    editor.close();
    editor = new FakeEditor(sandbox, flags);
  }

  String path(String name) {
    return sandbox.root().resolve(name).toString();
  }

  static String stopReason(JsonNode response) {
    assertThat(response.has("result")).as(response.toString()).isTrue();
    return response.at("/result/stopReason").asString();
  }

  static int errorCode(JsonNode response) {
    return response.at("/error/code").asInt(0);
  }
}
