package dev.sidecar.tools.dependencies;

import static java.util.Comparator.comparing;

import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.artifact.versioning.ComparableVersion;

/** Orders versions. Maven's rules agree with the other ecosystems' on what is released. */
final class Versions {
  static final Comparator<String> ORDER =
      comparing(version ->
          new ComparableVersion(version.replaceFirst("^v", "").replaceFirst("\\+.*", "")));

  private static final Pattern PRERELEASE =
      Pattern.compile(
          "(?i).*(?<![a-z])(alpha|beta|rc|cr|m|a|b|pre|preview|dev|snapshot|ea)(?![a-z]).*");

  private Versions() {}

  static Optional<String> newestStable(Stream<String> versions) {
    return versions
        .filter(version -> !PRERELEASE.matcher(version.replaceFirst("\\+.*", "")).matches())
        .max(ORDER);
  }
}
