package dev.sidecar.model.openai;

import dev.sidecar.base.Json;
import dev.sidecar.model.RawCall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Puts calls together from fragments that may lack an id or an index, share one, or interleave. */
final class CallAssembler {
  private static final Set<String> STANDARD_FIELDS = Set.of("index", "id", "type", "function");

  /** Leads to the call that was added to last. */
  private static final int NO_INDEX = -1;

  /** Calls that share an id are told apart by their index. */
  private record Key(String id, int index) {}

  private static final class Draft {
    String name = "";

    /** Has the labels of a finished call, so it is another call only if arguments follow. */
    boolean echo;

    final StringBuilder arguments = new StringBuilder();
    final ObjectNode opaque = Json.object();

    boolean hasWholeArguments() {
      try {
        return Json.STRICT.readTree(arguments.toString()).isObject();
      } catch (JacksonException e) {
        return false;
      }
    }
  }

  private final List<Draft> drafts = new ArrayList<>();
  private final Map<Key, Draft> byId = new HashMap<>();
  private final Map<Integer, Draft> byIndex = new HashMap<>();

  void add(JsonNode fragment) {
    String name = fragment.at("/function/name").asString("");
    JsonNode given = fragment.at("/function/arguments");
    String arguments = given.isContainer() ? given.toString() : given.asString("");
    Draft draft = draftFor(fragment, name);
    if (!name.equals(draft.name)) {
      draft.name += name;
    }
    draft.arguments.append(arguments);
    fragment.forEachEntry((field, value) -> {
      if (!STANDARD_FIELDS.contains(field) && !value.isNull()) {
        draft.opaque.set(field, value);
      }
    });
  }

  boolean isEmpty() {
    return drafts.isEmpty();
  }

  List<RawCall> calls() {
    return drafts.stream()
        .filter(draft -> !draft.arguments.isEmpty() || (!draft.name.isEmpty() && !draft.echo))
        .map(draft -> new RawCall(draft.name, draft.arguments.toString(), draft.opaque))
        .toList();
  }

  private Draft draftFor(JsonNode fragment, String name) {
    String id = fragment.path("id").asString("");
    int index = fragment.path("index").isInt() ? fragment.path("index").asInt() : NO_INDEX;
    Draft draft = id.isEmpty() ? null : byId.get(new Key(id, index));
    // A new id starts a call only with a name: some servers mint an id for every fragment.
    if (draft == null && (id.isEmpty() || name.isEmpty())) {
      draft = byIndex.get(index);
    }
    // With no new id or index, a name after whole arguments is the only sign of another call.
    if (draft == null || (!name.isEmpty() && !draft.name.isEmpty() && draft.hasWholeArguments())) {
      boolean echo = draft != null && draft.name.equals(name);
      draft = new Draft();
      draft.echo = echo;
      drafts.add(draft);
    }
    for (int position : new int[] {index, NO_INDEX}) {
      byId.put(new Key(id, position), draft);
      byIndex.put(position, draft);
    }
    return draft;
  }
}
