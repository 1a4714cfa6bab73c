package dev.sidecar.mcpclient;

import dev.sidecar.config.McpServer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Executors;

/** One conversation's MCP servers. */
public final class Peers implements AutoCloseable {
  private final Host host;
  private final Map<String, Peer> peers = new TreeMap<>();

  public Peers(Host host) {
    this.host = host;
  }

  /** The servers that are declared now. One whose entry has changed or gone is stopped. */
  public synchronized List<Peer> matching(Map<String, McpServer> declared) {
    for (Peer peer : List.copyOf(peers.values())) {
      if (!peer.server().equals(declared.get(peer.name()))) {
        peers.remove(peer.name());
        peer.stop();
      }
    }
    declared.forEach(
        (name, server) -> peers.computeIfAbsent(name, _ -> new Peer(name, server, host)));
    return List.copyOf(peers.values());
  }

  @Override
  public synchronized void close() {
    try (var stoppers = Executors.newVirtualThreadPerTaskExecutor()) {
      peers.values().forEach(peer -> stoppers.execute(peer::stop));
    }
  }
}
