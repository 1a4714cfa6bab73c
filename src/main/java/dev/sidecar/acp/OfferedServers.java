package dev.sidecar.acp;

import dev.sidecar.base.Json;
import dev.sidecar.base.UserException;
import dev.sidecar.config.McpServer;
import dev.sidecar.rpc.Params;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** The MCP servers that an editor offers to a session. */
final class OfferedServers {
  private OfferedServers() {}

  /** One that cannot be used is left out, with a warning. */
  static Map<String, McpServer> read(Params session, Consumer<String> warn) {
    var servers = new LinkedHashMap<String, McpServer>();
    for (Params offer : session.objects("mcpServers")) {
      ObjectNode entry = Json.object();
      Stream.of("type", "command", "args", "url")
          .filter(offer::has)
          .forEach(name -> entry.set(name, offer.json().path(name)));
      for (String pairs : List.of("env", "headers")) {
        offer
            .objects(pairs)
            .forEach(
                pair -> entry.withObjectProperty(pairs).put(pair.text("name"), pair.text("value")));
      }
      try {
        servers.put(offer.text("name"), McpServer.of(offer.text("name"), entry));
      } catch (UserException e) {
        warn.accept(String.valueOf(e.getMessage()));
      }
    }
    return servers;
  }
}
