package dev.sidecar.memory;

import java.util.Set;

/**
 * Which items are wanted. An empty set allows all.
 *
 * @param tags an item needs any one of them
 * @param everyPhase whether items for a later phase than the project's count too
 */
public record Filter(
    Set<ItemType> types,
    Set<String> tags,
    Set<String> domains,
    boolean everyPhase,
    boolean superseded,
    boolean personal) {
  /** The project's items that apply now. */
  public static final Filter ACTIVE = new Filter(Set.of(), Set.of(), Set.of(), false, false, false);

  /** Everything, with what was superseded and the user's standing instructions. */
  public static final Filter ALL = new Filter(Set.of(), Set.of(), Set.of(), true, true, true);

  public Filter {
    tags = Set.copyOf(Note.splitTags(tags));
    domains = Set.copyOf(Note.splitTags(domains));
  }

  public Filter ofType(ItemType type) {
    return new Filter(Set.of(type), tags, domains, everyPhase, superseded, personal);
  }

  public Filter withPersonal() {
    return new Filter(types, tags, domains, everyPhase, superseded, true);
  }

  public Filter inEveryPhase() {
    return new Filter(types, tags, domains, true, superseded, personal);
  }
}
