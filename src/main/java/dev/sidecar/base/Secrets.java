package dev.sidecar.base;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Finds credentials in text, by the patterns in {@code secrets.json}. */
public final class Secrets {
  private static final JsonNode RULES = Resources.json(Secrets.class, "secrets.json");
  private static final Pattern PLACEHOLDER =
      Pattern.compile(RULES.required("placeholder").asString());
  private static final List<Map.Entry<String, Pattern>> PATTERNS =
      RULES
          .required("patterns")
          .propertyStream()
          .map(rule -> Map.entry(rule.getKey(), Pattern.compile(rule.getValue().asString())))
          .toList();

  private Secrets() {}

  /** Where a secret's value lies, and its kind with an article: "a GitHub token". */
  public record Found(String kind, int start, int end) {}

  /** The text with a marker in place of each secret. */
  public static String mask(String text) {
    var masked = new StringBuilder();
    int done = 0;
    for (Found secret : in(text)) {
      if (secret.start() >= done) {
        masked.append(text, done, secret.start()).append("[secret]");
      }
      done = Math.max(done, secret.end());
    }
    return masked.append(text, done, text.length()).toString();
  }

  /** Every secret, in the order of the text. Two may overlap. */
  public static List<Found> in(String text) {
    var found = new ArrayList<Found>();
    for (Map.Entry<String, Pattern> rule : PATTERNS) {
      Matcher matcher = rule.getValue().matcher(text);
      int value = Math.min(1, matcher.groupCount());
      while (matcher.find()) {
        if (!PLACEHOLDER.matcher(requireNonNull(matcher.group(value))).find()) {
          found.add(new Found(rule.getKey(), matcher.start(value), matcher.end(value)));
        }
      }
    }
    found.sort(comparingInt(Found::start));
    return found;
  }
}
