package dev.sidecar.workspace.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A git subcommand with its arguments, and what kind of work it discards. */
record GitCommand(String name, List<String> arguments) {
  /** Frequent commands, for which no alias is looked up: git lets none hide them. */
  private static final Set<String> BUILT_IN =
      Set.of(
          "add",
          "branch",
          "checkout",
          "clean",
          "commit",
          "diff",
          "log",
          "reset",
          "restore",
          "show",
          "stash",
          "status",
          "switch");

  private static final List<String> CHANGED = List.of("diff", "--name-only", "-z", "--no-ext-diff");
  private static final List<String> STASHES = List.of("stash", "list", "-z");

  /** A query that fails, for a command whose losses cannot be listed. */
  private static final List<String> UNKNOWABLE = List.of("rev-parse", "--verify", "--quiet", "");

  boolean mayBeAlias() {
    return !BUILT_IN.contains(name);
  }

  boolean stashes() {
    return name.equals("stash") && (operands().isEmpty() || is("push") || is("save"));
  }

  /**
   * The git queries that list, with NUL between names, what this would discard.
   *
   * @param afterStash whether an earlier command on the line stashes the present changes
   */
  List<List<String>> lossQueries(boolean afterStash) {
    boolean force = has('f', "--force");
    return switch (name) {
      case "reset" -> has("--hard") || has("--merge") ? uncommitted(List.of()) : List.of();
      case "switch" -> force || has("--discard-changes") ? uncommitted(List.of()) : List.of();
      case "checkout" -> checkout(force);
      case "restore" ->
          has('S', "--staged") && !has('W', "--worktree") ? List.of() : uncommitted(paths());
      case "rm" -> force && !has("--cached") ? uncommitted(paths()) : List.of();
      case "checkout-index" -> force ? uncommitted(List.of()) : List.of();
      case "read-tree" -> has("--reset") && has("-u") ? uncommitted(List.of()) : List.of();
      case "clean" -> has('n', "--dry-run") ? List.of() : List.of(untracked());
      case "stash" -> is("drop") || is("clear") ? stashLosses(afterStash) : List.of();
      case "worktree" -> is("remove") && force ? List.of(UNKNOWABLE) : List.of();
      case "submodule" -> force || is("foreach") ? List.of(UNKNOWABLE) : List.of();
      default -> List.of();
    };
  }

  /** A branch's name, taken as a path, matches no file; so only a checkout of paths is a risk. */
  private List<List<String>> checkout(boolean force) {
    if (force && !arguments.contains("--")) {
      return uncommitted(List.of());
    }
    return has("-b") || has("-B") || has("--orphan") || arguments.equals(List.of("-"))
        ? List.of()
        : uncommitted(paths());
  }

  private static List<List<String>> stashLosses(boolean afterStash) {
    return afterStash ? concat(List.of(STASHES), uncommitted(List.of())) : List.of(STASHES);
  }

  private static List<List<String>> uncommitted(List<String> paths) {
    return List.of(
        concat(CHANGED, concat(List.of("--"), paths)),
        concat(CHANGED, concat(List.of("--cached", "--"), paths)));
  }

  private List<String> untracked() {
    var query =
        new ArrayList<>(
            List.of("ls-files", "-z", "--others", "--directory", "--no-empty-directory"));
    if (has('X', "-X")) {
      query.addAll(List.of("--ignored", "--exclude-standard"));
    } else if (!has('x', "-x")) {
      query.add("--exclude-standard");
    }
    query.add("--");
    return concat(query, has('e', "--exclude") ? List.of() : paths());
  }

  /** The paths that limit the command; none, which means all, where the shell would supply them. */
  private List<String> paths() {
    List<String> operands = operands();
    boolean expanded = operands.stream().anyMatch(word -> word.matches("(?s)~.*|.*[${].*"));
    return expanded ? List.of() : operands;
  }

  private List<String> operands() {
    return arguments.stream().filter(word -> !word.startsWith("-")).toList();
  }

  private boolean is(String verb) {
    return operands().stream().findFirst().filter(verb::equals).isPresent();
  }

  /** Git takes any unambiguous start of a long option. */
  private boolean has(String option) {
    return arguments.stream()
        .anyMatch(word -> word.equals(option) || (word.length() > 3 && option.startsWith(word)));
  }

  private boolean has(char letter, String option) {
    return has(option)
        || arguments.stream()
            .anyMatch(word -> word.matches("-[a-zA-Z]+") && word.indexOf(letter) > 0);
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
