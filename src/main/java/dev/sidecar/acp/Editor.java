package dev.sidecar.acp;

import dev.sidecar.base.Json;
import dev.sidecar.rpc.Connection;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The editor, as one session speaks to it. */
final class Editor {
  private final Connection connection;
  private final Abilities abilities;
  private final Spelling spelling;
  private volatile String sessionId = "";

  Editor(Connection connection, Abilities abilities, Spelling spelling) {
    this.spelling = spelling;
    this.connection = connection;
    this.abilities = abilities;
  }

  /** The id is the conversation's, which is made after its front end. */
  void join(String id) {
    sessionId = id;
  }

  String sessionId() {
    return sessionId;
  }

  Connection connection() {
    return connection;
  }

  Abilities abilities() {
    return abilities;
  }

  Spelling spelling() {
    return spelling;
  }

  void update(String kind, ObjectNode fields) {
    connection.send(
        "session/update",
        Json.object()
            .put("sessionId", sessionId)
            .set("update", Json.object().put("sessionUpdate", kind).setAll(fields)));
  }

  void chunk(String kind, String text) {
    update(kind, Json.object().set("content", textBlock(text)));
  }

  JsonNode request(String method, ObjectNode params) throws InterruptedException {
    return connection.request(method, params.put("sessionId", sessionId));
  }

  static ObjectNode textBlock(String text) {
    return Json.object().put("type", "text").put("text", text);
  }
}
