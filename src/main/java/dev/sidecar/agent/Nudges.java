package dev.sidecar.agent;

import dev.sidecar.base.Resources;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/** What Sidecar says to a model that has gone astray. */
final class Nudges {
  private static final JsonNode TEXTS = Resources.json(Nudges.class, "nudges.json");

  private Nudges() {}

  static String text(String name) {
    return TEXTS.required(name).asString();
  }

  static String text(FollowThrough.Lapse lapse) {
    return text(lapse.name().toLowerCase(Locale.ROOT));
  }
}
