package dev.sidecar.agent;

import dev.sidecar.base.Phrasebook;
import dev.sidecar.base.Sentences;

/** Recognises the ways in which a weak model stops short. The patterns are for English. */
final class ReplyHabits {
  private static final Phrasebook PHRASES = new Phrasebook(ReplyHabits.class, "habits.json");

  private static final int ENDING = 400;

  private ReplyHabits() {}

  /** "Now I will edit the file." as the last thing said. */
  static boolean announcesAStep(String reply) {
    String ending = reply.substring(Math.max(0, reply.length() - ENDING)).strip();
    String last = Sentences.in(ending).stream().reduce("", (_, later) -> later);
    return PHRASES.occurs("announcement", last) && !PHRASES.occurs("offer", last);
  }

  /** "Please paste the file." */
  static boolean asksForWhatItCouldRead(String reply) {
    return PHRASES.occurs("helpless", reply);
  }

  /** "I have fixed the function." */
  static boolean claimsAChange(String reply) {
    return PHRASES.occurs("claim", reply) && !PHRASES.occurs("noClaim", reply);
  }

  static boolean showsCode(String reply) {
    return reply.contains("```");
  }
}
