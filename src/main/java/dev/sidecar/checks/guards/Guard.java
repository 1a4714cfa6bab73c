package dev.sidecar.checks.guards;

import dev.sidecar.checks.plan.Check;
import dev.sidecar.workspace.PathPattern;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/**
 * A command that must pass.
 *
 * @param scope globs for the files whose change sets it off; none means all
 * @param maxAttempts how often its failure goes back to the model in one turn
 * @param rule what the model is told that it guards; may be empty
 */
public record Guard(
    String name,
    Check check,
    Trigger trigger,
    boolean blocking,
    List<String> scope,
    int maxAttempts,
    Duration timeout,
    String rule) {
  /** When it runs. Whatever the trigger, it must hold on the final state too. */
  public enum Trigger {
    /** After each call that changed a file. */
    POST_WRITE,
    /** After each reply whose calls changed a file. */
    POST_TURN,
    PRE_COMPLETION;

    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  public boolean concerns(List<String> changed) {
    List<PathPattern> patterns =
        scope.stream().filter(glob -> !glob.startsWith("!")).map(PathPattern::new).toList();
    List<PathPattern> excluded =
        scope.stream()
            .filter(glob -> glob.startsWith("!"))
            .map(glob -> new PathPattern(glob.substring(1)))
            .toList();
    return changed.stream()
        .filter(path -> excluded.stream().noneMatch(pattern -> pattern.matches(path)))
        .anyMatch(path ->
            patterns.isEmpty() || patterns.stream().anyMatch(pattern -> pattern.matches(path)));
  }
}
