package dev.sidecar.context.recall;

import static java.util.Comparator.comparingDouble;

import dev.sidecar.base.Dialog;
import dev.sidecar.base.Phrases;
import dev.sidecar.base.Resources;
import dev.sidecar.base.Sentences;
import dev.sidecar.base.Stems;
import dev.sidecar.memory.Item;
import dev.sidecar.memory.ItemType;
import dev.sidecar.memory.Learned;
import dev.sidecar.memory.Memory;
import dev.sidecar.memory.Note;
import dev.sidecar.memory.text.Claim;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Saves the lasting instructions in a user's message, and lets a correction replace an earlier one.
 * It would rather miss one than keep a passing remark. The phrases are in {@code
 * instructions.json}.
 */
public record StandingInstructions(Memory memory, Dialog dialog) {
  private static final int LONGEST = 400;
  private static final int MOST_FROM_ONE_MESSAGE = 5;

  /** A longer message is mostly something pasted, whose "never" is not the user's. */
  private static final int LONGEST_TYPED = 2000;

  private static final double REPLACED_ABOVE = 0.3;
  private static final Pattern BULLET = Pattern.compile("^\\s*(?:[-*]|\\d+[.)])\\s+");
  private static final JsonNode PHRASES =
      Resources.json(StandingInstructions.class, "instructions.json");
  private static final Pattern QUOTED = phrase("quoted");
  private static final Pattern FRAMING = phrase("framing");
  private static final Pattern LASTING = phrase("lasting");
  private static final Pattern RULE = phrase("rule");
  private static final Pattern PASSING = phrase("passing");
  private static final Pattern CORRECTION = phrase("correction");

  /** Returns how many it found. */
  public int capture(String message) {
    boolean typed = message.length() <= LONGEST_TYPED;
    int saved = 0;
    boolean correcting = false;
    for (String sentence : sentences(message)) {
      // "Scratch that." speaks for the sentence after it.
      correcting |= typed && finds(CORRECTION, sentence);
      boolean lasting = finds(LASTING, sentence) || (typed && finds(RULE, sentence));
      if (!(lasting || correcting) || finds(PASSING, sentence) || saved == MOST_FROM_ONE_MESSAGE) {
        continue;
      }
      Optional<Item> nearest = nearest(sentence);
      if (lasting || nearest.filter(old -> saysSomethingNew(sentence, old)).isPresent()) {
        save(sentence, nearest, correcting);
        saved++;
        correcting = false;
      }
    }
    return saved;
  }

  /** The user's own sentences. A list's items each get its lead-in, such as "From now on:". */
  private static List<String> sentences(String message) {
    var sentences = new ArrayList<String>();
    String leadIn = "";
    for (String line : QUOTED.matcher(message).replaceAll("\n").lines().toList()) {
      Matcher bullet = BULLET.matcher(line);
      if (!bullet.find() && !line.isBlank()) {
        leadIn = "";
      }
      String before = leadIn;
      for (String sentence : Sentences.in(bullet.replaceFirst(""))) {
        if (sentence.endsWith(":") && finds(LASTING, sentence)) {
          leadIn = sentence + " ";
        } else if (sentence.length() <= LONGEST && !subject(sentence).isEmpty()) {
          sentences.add(before + sentence);
        }
      }
    }
    return sentences;
  }

  private void save(String sentence, Optional<Item> nearest, boolean correcting) {
    // Stated, not captured: saying it again brings back what the user once had forgotten.
    Note note =
        Note.stated(sentence)
            .source("conversation")
            .confidence(0.7)
            .type(ItemType.CONSTRAINT)
            .personal(true);
    switch (memory.learn(note)) {
      case Learned.Stored(Item item, List<Item> contradicted) -> {
        List<Item> replaced =
            Stream.concat(
                    contradicted.stream().filter(Item::personal),
                    nearest.filter(_ -> correcting).stream())
                .distinct()
                .toList();
        replaced.forEach(old -> memory.supersede(old.id(), item.id()));
        var notice =
            new StringBuilder(
                "Remembered: %s\n  /memories forget %s takes it back."
                    .formatted(item.content(), item.id()));
        replaced.forEach(old -> notice.append("\n  It replaces: ").append(old.content()));
        Stream.concat(contradicted.stream(), nearest.stream())
            .distinct()
            .filter(other -> !replaced.contains(other))
            .forEach(other ->
                notice.append(
                    "\n  This stands too, and may disagree: %s (%s)"
                        .formatted(other.content(), other.id())));
        dialog.tell(notice.toString());
      }
      case Learned.Refused(String reason) -> dialog.warn("Not remembered. " + reason);
      case Learned.Duplicate _, Learned.WasForgotten _ -> {}
    }
  }

  /** The instruction in force that is about the same thing. */
  private Optional<Item> nearest(String sentence) {
    return memory.instructions().stream()
        .filter(old -> !old.content().equals(sentence) && overlap(sentence, old) > REPLACED_ABOVE)
        .max(comparingDouble(old -> overlap(sentence, old)));
  }

  private static double overlap(String sentence, Item old) {
    // Rivals, such as npm and pnpm, are about the same thing with no word in common.
    if (new Claim(unframed(sentence))
        .contradiction(new Claim(unframed(old.content())))
        .isPresent()) {
      return 1;
    }
    Set<String> said = subject(sentence);
    Set<String> held = subject(old.content());
    long shared = Stems.shared(said, held);
    // A rule of two or three words shares only one with its correction: "tabs" for "spaces".
    return Math.max(
        (double) shared / (said.size() + held.size() - shared),
        shared > 1 ? 0.62 * shared / Math.min(said.size(), held.size()) : 0);
  }

  /** "Actually, run the tests" corrects no rule about running tests. */
  private static boolean saysSomethingNew(String sentence, Item old) {
    return !subject(old.content()).containsAll(subject(sentence))
        || sentence.matches("(?is).*(\\bno longer\\b|\\bnot\\b|n['’]t\\b|\\bstop\\b).*");
  }

  private static Set<String> subject(String sentence) {
    return Stems.of(unframed(sentence));
  }

  private static String unframed(String sentence) {
    return FRAMING.matcher(sentence).replaceAll(" ");
  }

  private static boolean finds(Pattern pattern, String sentence) {
    return pattern.matcher(sentence).find();
  }

  private static Pattern phrase(String name) {
    return Phrases.anyOf(PHRASES.required(name));
  }
}
