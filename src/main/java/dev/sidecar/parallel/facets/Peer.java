package dev.sidecar.parallel.facets;

import dev.sidecar.parallel.Assignment;
import tools.jackson.databind.JsonNode;
import dev.sidecar.parallel.Run;
import static java.util.Objects.requireNonNull;
/** A method that another facet of the same dispatch offers. */
record Peer(Facet facet, String method, Assignment role, Run run) {
  String toolName() {
    return "rpc.%s.%s".formatted(facet.id(), method);
  }

  JsonNode schema() {
    return requireNonNull(facet.methods().get(method));
  }
}
