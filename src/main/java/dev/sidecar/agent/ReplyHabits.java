package dev.sidecar.agent;

import dev.sidecar.base.Resources;
import dev.sidecar.base.Sentences;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Recognises the ways in which a weak model stops short. The patterns are for English. */
final class ReplyHabits {
  private static final JsonNode PATTERNS = Resources.json(ReplyHabits.class, "habits.json");

  private static final int ENDING = 400;

  private ReplyHabits() {}

  /** "Now I will edit the file." as the last thing said. */
  static boolean announcesAStep(String reply) {
    String ending = reply.substring(Math.max(0, reply.length() - ENDING)).strip();
    String last = Sentences.in(ending).stream().reduce("", (_, later) -> later);
    return matches("announcement", last) && !matches("offer", last);
  }

  /** "Please paste the file." */
  static boolean asksForWhatItCouldRead(String reply) {
    return matches("helpless", reply);
  }

  /** "I have fixed the function." */
  static boolean claimsAChange(String reply) {
    return matches("claim", reply) && !matches("noClaim", reply);
  }

  static boolean showsCode(String reply) {
    return reply.contains("```");
  }

  private static boolean matches(String name, String text) {
    return pattern(name).matcher(text).find();
  }

  private static Pattern pattern(String name) {
    return Pattern.compile(PATTERNS.required(name).asString(), Pattern.CASE_INSENSITIVE);
  }
}
