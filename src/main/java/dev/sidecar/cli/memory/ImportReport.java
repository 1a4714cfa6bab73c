package dev.sidecar.cli.memory;

import dev.sidecar.base.Json;
import dev.sidecar.base.Texts;
import dev.sidecar.memory.Learned;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** What came of learning many notes. */
record ImportReport(List<Learned> results) {
  List<String> refusals() {
    var refusals = new ArrayList<String>();
    for (int i = 0; i < results.size(); i++) {
      if (results.get(i) instanceof Learned.Refused refused) {
        refusals.add("Item %d: %s".formatted(i + 1, refused.reason()));
      }
    }
    return refusals;
  }

  JsonNode json() {
    return Json.object()
        .put("stored", count(Learned.Stored.class))
        .put("duplicates", count(Learned.Duplicate.class))
        .put("forgotten", count(Learned.WasForgotten.class))
        .put("refused", count(Learned.Refused.class));
  }

  String text() {
    return "Imported "
        + Texts.count(count(Learned.Stored.class), "item")
        + also(Learned.Duplicate.class, "known already")
        + also(Learned.WasForgotten.class, "left out because you had them forgotten")
        + also(Learned.Refused.class, "refused")
        + ".";
  }

  private String also(Class<? extends Learned> kind, String words) {
    return count(kind) == 0 ? "" : "; " + count(kind) + " " + words;
  }

  private long count(Class<? extends Learned> kind) {
    return results.stream().filter(kind::isInstance).count();
  }
}
