package dev.sidecar.memory;

import java.util.List;

/** What came of learning a note. */
public sealed interface Learned {
  /** It is new. {@code contradicts} holds the items in force that seem to say otherwise. */
  record Stored(Item item, List<Item> contradicts) implements Learned {}

  /** The same words were known already. */
  record Duplicate(Item item) implements Learned {}

  /** It holds a secret, or is empty or too long. {@code reason} is a sentence for the user. */
  record Refused(String reason) implements Learned {}

  /** The user had it forgotten, and did not ask for it now. */
  record WasForgotten() implements Learned {}
}
