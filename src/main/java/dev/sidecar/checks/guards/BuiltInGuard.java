package dev.sidecar.checks.guards;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The guards that a skill can name without any setting. */
public enum BuiltInGuard {
  LINT_CLEAN("The project's linter passes"),
  TESTS_PASS("All of the project's tests pass"),
  NO_NEW_TODOS("No TODO, FIXME, HACK or XXX was added");

  private final String description;

  BuiltInGuard(String description) {
    this.description = description;
  }

  public static Optional<BuiltInGuard> named(String name) {
    return Stream.of(values()).filter(guard -> guard.label().equalsIgnoreCase(name)).findFirst();
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public String description() {
    return description;
  }
}
