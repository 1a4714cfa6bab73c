package dev.sidecar.checks;

import static java.util.stream.Collectors.joining;

import dev.sidecar.base.Resources;
import dev.sidecar.checks.plan.Toolchains;
import dev.sidecar.checks.report.Failure;
import dev.sidecar.checks.run.OwnRuns;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Tells which older failures the turn was meant to mend: those that the request names, and those
 * that the model ran to reproduce the bug.
 */
record Expectations(String request, OwnRuns ownRuns, boolean ranked) {
  private static final JsonNode WORDS =
      Resources.json(Expectations.class, "gate.json").required("requests");
  private static final Pattern PATH_OR_NAME = Pattern.compile("[\\w./-]+");

  boolean includes(Failure failure) {
    return asks("everythingToPass")
        || isSingledOut(failure, request)
        || ownRuns.failing().stream()
            .anyMatch(run ->
                run.failures().stream().anyMatch(seen -> isSameTest(seen, failure))
                    && reproduces(run, failure));
  }

  boolean wantsAFix() {
    return asks("aFix");
  }

  /** Whether failures that could be in any test file are to be mended. */
  boolean needEveryTest() {
    return asks("everythingToPass")
        || ownRuns.failing().stream()
            .anyMatch(run ->
                run.failures().stream().anyMatch(failure -> reproduces(run, failure))
                    && testsNamedIn(run.line()).findAny().isEmpty());
  }

  /** A text with the names of the test files that must run, whichever files changed. */
  String mentioned() {
    return Stream.concat(
            Stream.of(request),
            ownRuns.failing().stream()
                .flatMap(run ->
                    Stream.concat(
                        Stream.of(run.line()), run.failures().stream().map(Failure::describe))))
        .collect(joining("\n"));
  }

  /** Running the whole suite before adding a feature only shows how things stand. */
  private boolean reproduces(OwnRuns.Run run, Failure failure) {
    return run.beforeAnyChange()
        && (wantsAFix() || !asks("otherWork") || failure.isNamedIn(run.line()));
  }

  private static boolean isSingledOut(Failure failure, String text) {
    return failure.isNamedIn(text) || testsNamedIn(text).anyMatch(failure.describe()::contains);
  }

  /** Test files, and test classes, which people name without their extension. */
  private static Stream<String> testsNamedIn(String text) {
    return PATH_OR_NAME
        .matcher(text)
        .results()
        .map(word -> Toolchains.fileName(word.group().replaceFirst("\\.+$", "")))
        .filter(name -> Toolchains.isTest(name) || name.matches("\\p{Lu}\\w+Tests?"))
        .map(name -> name.replaceFirst("\\.\\w+$", ""));
  }

  /** A runner's output and its XML may qualify one name differently. */
  private static boolean isSameTest(Failure one, Failure other) {
    return one.name().equals(other.name()) || other.isNamedIn(one.name());
  }

  private boolean asks(String key) {
    return Pattern.compile(WORDS.required(key).asString()).matcher(request).find();
  }
}
