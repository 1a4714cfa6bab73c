package dev.sidecar.acp;

import dev.sidecar.app.Session;
import dev.sidecar.app.assist.Completions;
import dev.sidecar.app.assist.FileEvent;
import dev.sidecar.app.assist.Rewrites;
import dev.sidecar.app.assist.Shelf;
import dev.sidecar.app.assist.Spot;
import dev.sidecar.base.Json;
import dev.sidecar.base.Unattended;
import dev.sidecar.commands.Chat;
import dev.sidecar.index.Hit;
import dev.sidecar.index.Search;
import dev.sidecar.rpc.Params;
import dev.sidecar.rpc.RpcException;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** One session's answers to the {@code _sidecar/} requests that run beside the chat. */
final class Aids implements AutoCloseable {
  /** Answers one request. An interrupt cancels it. */
  @FunctionalInterface
  interface Method {
    JsonNode answer(Aids aids, Params params) throws InterruptedException, IOException;
  }

  static final Map<String, Method> METHODS =
      Map.of(
          "_sidecar/files",
              (aids, _) -> Json.object().set("files", Json.STRICT.valueToTree(aids.chat.files())),
          "_sidecar/complete",
              (aids, params) -> Json.object().put("text", aids.completions.at(spot(params))),
          "_sidecar/rewrite", Aids::rewrite,
          "_sidecar/memory", (aids, _) -> aids.memory(),
          "_sidecar/forget", Aids::forget,
          "_sidecar/pin", Aids::pin,
          "_sidecar/unpin", Aids::unpin,
          "_sidecar/search", Aids::search,
          "_sidecar/file_event", Aids::fileEvent);

  private static final int HITS = 30;

  private final Chat chat;
  private final Session session;
  private final Spelling spelling;
  private final Completions completions;
  private final Shelf shelf;

  Aids(Chat chat, Spelling spelling) {
    this.chat = chat;
    this.spelling = spelling;
    session = chat.session();
    completions = new Completions(session);
    shelf = new Shelf(session);
  }

  @Override
  public void close() {
    try (shelf) {
      completions.close();
    }
  }

  private JsonNode rewrite(Params params) throws InterruptedException {
    return Json.object()
        .put(
            "text",
            new Rewrites(session)
                .of(spot(params), params.text("lines"), params.text("instruction")));
  }

  private JsonNode memory() {
    ObjectNode result = Json.object();
    ArrayNode items = result.putArray("items");
    shelf
        .remembered()
        .forEach(item ->
            items
                .addObject()
                .put("id", item.id())
                .put("text", item.content())
                .put("type", item.type().toString())
                .put("source", item.source())
                .put("personal", item.personal()));
    ArrayNode pins = result.putArray("pins");
    shelf
        .pins()
        .forEach(pin ->
            pins.addObject()
                .put("label", pin.label())
                .put("path", absolute(pin.path()))
                .put("boost", pin.boost()));
    return result;
  }

  private JsonNode forget(Params params) {
    shelf.forget(params.text("id"));
    return Json.object();
  }

  private JsonNode pin(Params params) {
    shelf.pin(params.path("path"));
    return Json.object();
  }

  private JsonNode unpin(Params params) {
    shelf.unpin(params.text("label"));
    return Json.object();
  }

  private JsonNode search(Params params) throws InterruptedException {
    ArrayNode hits = Json.array();
    session
        .project()
        .index()
        .searchAfresh(new Search(params.text("query"), HITS), Unattended.DIALOG)
        .stream()
        .map(Hit::symbol)
        .forEach(symbol ->
            hits.addObject()
                .put("path", absolute(symbol.path()))
                .put("line", symbol.line())
                .put("name", symbol.qualifiedName())
                .put("kind", symbol.kind()));
    return Json.object().set("hits", hits);
  }

  private JsonNode fileEvent(Params params) throws InterruptedException, IOException {
    String name = params.text("event");
    Stream.of(FileEvent.values())
        .filter(event -> event.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> RpcException.invalidParams("\"event\" must be save, create or delete."))
        .runHook(session, params.path("path"));
    return Json.object();
  }

  private String absolute(String path) {
    return spelling.of(session.project().workspace().root().resolve(path));
  }

  private static Spot spot(Params params) {
    return new Spot(
        params.has("path") ? Optional.of(params.path("path")) : Optional.empty(),
        params.optionalText("language").filter(name -> name.matches("[\\w+#-]{1,30}")).orElse(""),
        params.text("before"),
        params.text("after"));
  }
}
