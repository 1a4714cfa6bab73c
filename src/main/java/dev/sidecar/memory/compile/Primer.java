package dev.sidecar.memory.compile;

import dev.sidecar.memory.Handover;
import dev.sidecar.memory.Item;
import dev.sidecar.memory.ItemType;
import dev.sidecar.memory.Phase;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A short start for a session: where the last one ended, the constraints, and the newest of the
 * rest.
 *
 * @param items those that the text holds
 */
public record Primer(String text, List<Item> items) {
  /** With the handover, well below the 10,000 characters that Claude Code takes from a hook. */
  private static final int ITEM_CHARACTERS = 4000;

  private static final int MOST_CONSTRAINTS = 15;
  private static final int MOST_OF_OTHER_TYPES = 5;

  public static Primer of(String project, Phase phase, Handover handover, List<Item> known) {
    List<Item> chosen = choose(known);
    var parts = new ArrayList<String>();
    parts.add(
        "## Session primer for %s\n\nThe project is in its %s phase."
            .formatted(Sections.inert(project), phase));
    parts.addAll(handover.paragraphs(Sections::inert));
    if (!chosen.isEmpty()) {
      parts.add(Sections.of(chosen));
    }
    if (chosen.size() < known.size()) {
      parts.add(
          "The memory holds %d more, which `sidecar recall QUERY` searches."
              .formatted(known.size() - chosen.size()));
    }
    return new Primer(String.join("\n\n", parts), chosen);
  }

  private static List<Item> choose(List<Item> known) {
    Comparator<Item> weight =
        Comparator.<Item, Boolean>comparing(item -> item.type() == ItemType.CONSTRAINT)
            .thenComparingDouble(Item::confidence)
            .thenComparing(Item::created);
    var chosen = new ArrayList<Item>();

    int room = ITEM_CHARACTERS;
    for (Item item : known.stream().sorted(weight.reversed()).toList()) {
      int most = item.type() == ItemType.CONSTRAINT ? MOST_CONSTRAINTS : MOST_OF_OTHER_TYPES;
      if (item.content().length() <= room
          && chosen.stream().filter(other -> other.type() == item.type()).count() < most) {
        chosen.add(item);
        room -= item.content().length();
      }
    }
    return chosen;
  }
}
