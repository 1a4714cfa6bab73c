package dev.sidecar.checks.report;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a test runner said of its run.
 *
 * @param unit what {@code passed} counts: tests, or packages
 */
public record Report(int passed, String unit, List<Failure> failures) {
  Report plus(Report other) {
    return new Report(
        passed + other.passed,
        unit,
        Stream.concat(failures.stream(), other.failures.stream()).toList());
  }
}
