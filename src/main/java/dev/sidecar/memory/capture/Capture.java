package dev.sidecar.memory.capture;

import dev.sidecar.memory.Filter;
import dev.sidecar.memory.Item;
import dev.sidecar.memory.Learned;
import dev.sidecar.memory.Memory;
import dev.sidecar.memory.Note;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Stores the statements in a text that the memory does not hold yet, in any wording. */
public record Capture(Memory memory) {
  private static final int MOST_FROM_ONE_TEXT = 8;
  private static final int NEIGHBOURS = 8;

  /**
   * Returns what was stored.
   *
   * @param toolOutput what the writer had read, and may only be passing on
   */
  public List<Item> from(String text, Voice voice, String source, List<String> toolOutput) {
    var stored = new ArrayList<Item>();
    for (Statement statement :
        Statements.in(text, voice).stream().limit(MOST_FROM_ONE_TEXT).toList()) {
      Gist gist = Gist.of(statement.content());
      if (!gist.stems().isEmpty()
          && toolOutput.stream()
              .flatMap(String::lines)
              .noneMatch(line -> gist.isTakenFrom(line.toLowerCase(Locale.ROOT)))
          && !isKnown(statement, gist, voice)
          && memory.learn(Note.captured(statement.content(), source).type(statement.type()))
              instanceof Learned.Stored(Item item, var _)) {
        stored.add(item);
      }
    }
    return stored;
  }

  /** A person may change one word of a decision. An assistant that does is retelling it. */
  private boolean isKnown(Statement statement, Gist gist, Voice voice) {
    return memory.recall(statement.content(), Filter.ALL, NEIGHBOURS).stream()
        .map(hit -> Gist.of(hit.item().content()))
        .anyMatch(
            known -> voice == Voice.ASSISTANT ? gist.echoes(known) : gist.addsNothingTo(known));
  }
}
