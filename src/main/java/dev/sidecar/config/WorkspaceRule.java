package dev.sidecar.config;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How a workspace's value meets the user's. Until it is trusted, a workspace can only tighten. */
@FunctionalInterface
public interface WorkspaceRule<T> {
  /** The value that applies. */
  T apply(T users, T workspaces, boolean trusted);

  /** For a setting that cannot harm the user. */
  static <T> WorkspaceRule<T> free() {
    return (_, workspaces, _) -> workspaces;
  }

  static <T> WorkspaceRule<T> needsTrust() {
    return (users, workspaces, trusted) -> trusted ? workspaces : users;
  }

  /** For a limit, which a workspace may lower at once. */
  static WorkspaceRule<Integer> lowers() {
    return (users, workspaces, trusted) -> trusted ? workspaces : Math.min(users, workspaces);
  }

  /** For a choice among {@code strictestFirst}; a word outside the list counts as the loosest. */
  static WorkspaceRule<String> tightens(List<String> strictestFirst) {
    return (users, workspaces, trusted) -> {
      int asked = strictestFirst.indexOf(workspaces);
      int held = strictestFirst.indexOf(users);
      return trusted || (asked >= 0 && (held < 0 || asked <= held)) ? workspaces : users;
    };
  }

  /** For a map whose entries each follow {@code rule}; a missing one stands for {@code unset}. */
  static <V> WorkspaceRule<Map<String, V>> eachEntry(WorkspaceRule<V> rule, V unset) {
    return (users, workspaces, trusted) -> {
      var merged = new LinkedHashMap<>(users);
      workspaces.forEach((key, asked) -> {
        if (rule.apply(users.getOrDefault(key, unset), asked, trusted).equals(asked)) {
          merged.put(key, asked);
        }
      });
      return Collections.unmodifiableMap(merged);
    };
  }
}
