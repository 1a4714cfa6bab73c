package dev.sidecar.memory;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** What kind of knowledge an item is. */
public enum ItemType {
  DECISION,
  CONSTRAINT,
  LESSON,
  RELATIONSHIP;

  public static Optional<ItemType> named(String name) {
    return Stream.of(values()).filter(type -> type.name().equalsIgnoreCase(name.strip())).findAny();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
