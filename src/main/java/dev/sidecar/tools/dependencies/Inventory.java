package dev.sidecar.tools.dependencies;

import static java.util.Objects.requireNonNull;

import dev.sidecar.base.Json;
import dev.sidecar.workspace.FileTree;
import dev.sidecar.workspace.Workspace;
import dev.sidecar.workspace.text.TextFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/** Finds the workspace's dependencies. What cannot be read is noted in {@link #gaps}. */
final class Inventory {
  private static final int MOST_BYTES = 64 << 20;
  private static final int MOST_PARENTS = 10;
  private static final Map<Ecosystem, List<String>> LOCKS =
      Map.of(
          Ecosystem.NPM,
              List.of("npm-shrinkwrap.json", "package-lock.json", "pnpm-lock.yaml", "yarn.lock"),
          Ecosystem.PYPI, List.of("uv.lock", "poetry.lock"),
          Ecosystem.CARGO, List.of("Cargo.lock"));

  private final Workspace workspace;
  private final Map<Path, Map<String, List<String>>> locks = new LinkedHashMap<>();
  private final Map<List<String>, Dependency> found = new LinkedHashMap<>();
  private final List<Dependency> lockedOnly = new ArrayList<>();
  private final List<String> gaps = new ArrayList<>();

  Inventory(Workspace workspace, Set<Ecosystem> wanted) {
    this.workspace = workspace;
    FileTree.visible(workspace)
        .files(workspace.root())
        .forEach(file ->
            ecosystemOf(file.shown())
                .filter(
                    ecosystem -> wanted.contains(ecosystem) && workspace.isQuotable(file.shown()))
                .ifPresent(
                    ecosystem -> reading(file.path(), () -> addManifest(ecosystem, file.path()))));
    lockedOnly.forEach(this::add);
  }

  /** Each version of a package once, at the first manifest that names it. */
  List<Dependency> dependencies() {
    return List.copyOf(found.values());
  }

  List<String> gaps() {
    return List.copyOf(gaps);
  }

  private static Optional<Ecosystem> ecosystemOf(String path) {
    String name = path.substring(path.lastIndexOf('/') + 1);
    return Optional.ofNullable(
        switch (name) {
          case "package.json" -> Ecosystem.NPM;
          case "pyproject.toml" -> Ecosystem.PYPI;
          case "Cargo.toml" -> Ecosystem.CARGO;
          case "go.mod" -> Ecosystem.GO;
          case "pom.xml" -> Ecosystem.MAVEN;
          default ->
              path.matches("(?i)(.*/)?([^/]*requirements[^/]*|requirements/[^/]+)\\.txt")
                  ? Ecosystem.PYPI
                  : null;
        });
  }

  private void addManifest(Ecosystem ecosystem, Path file) {
    String text = text(file);
    boolean isRequirements = ecosystem == Ecosystem.PYPI && !file.endsWith("pyproject.toml");
    Stream<Pinned> wishes =
        switch (ecosystem) {
          case NPM -> ManifestFiles.npm(text);
          case PYPI ->
              isRequirements
                  ? ManifestFiles.requirements(text.lines())
                  : ManifestFiles.pyproject(text);
          case CARGO -> ManifestFiles.cargo(text);
          case GO -> ManifestFiles.go(text, false);
          case MAVEN ->
              ManifestFiles.maven(
                  Stream.iterate(
                          file,
                          Files::isRegularFile,
                          pom -> pom.resolveSibling("../pom.xml").normalize())
                      .limit(MOST_PARENTS)
                      .takeWhile(pom -> pom.startsWith(workspace.root()))
                      .map(Inventory::text)
                      .toList());
        };
    Map<String, List<String>> locked = isRequirements ? Map.of() : lockFor(ecosystem, file);
    wishes.forEach(wish -> {
      String name = ecosystem.normalize(wish.name());
      List<String> versions = locked.getOrDefault(name, List.of(wish.version()));
      // Where a lock holds several versions, the newest is taken for the project's own.
      String version =
          versions.contains(wish.version())
              ? wish.version()
              : Collections.max(versions, Versions.ORDER);
      add(new Dependency(ecosystem, name, version, file, lineOf(wish.name(), text), true));
    });
    if (ecosystem == Ecosystem.GO) {
      ManifestFiles.go(text, true)
          .forEach(each ->
              lockedOnly.add(
                  new Dependency(
                      ecosystem,
                      each.name(),
                      each.version(),
                      file,
                      lineOf(each.name(), text),
                      false)));
    }
  }

  private Map<String, List<String>> lockFor(Ecosystem ecosystem, Path manifest) {
    return workspace
        .folders()
        .fromRepositoryTo(requireNonNull(manifest.getParent()))
        .reversed()
        .stream()
        .flatMap(folder -> LOCKS.getOrDefault(ecosystem, List.of()).stream().map(folder::resolve))
        .filter(Files::isRegularFile)
        .findFirst()
        .map(lock -> locks.computeIfAbsent(lock, _ -> readLock(ecosystem, lock)))
        .orElse(Map.of());
  }

  private Map<String, List<String>> readLock(Ecosystem ecosystem, Path lock) {
    var versions = new HashMap<String, List<String>>();
    reading(
        lock,
        () ->
            LockFiles.read(String.valueOf(lock.getFileName()), text(lock))
                .forEach(each -> {
                  String name = ecosystem.normalize(each.name());
                  versions.computeIfAbsent(name, _ -> new ArrayList<>()).add(each.version());
                  lockedOnly.add(new Dependency(ecosystem, name, each.version(), lock, 1, false));
                }));
    return versions;
  }

  private void add(Dependency dependency) {
    found.putIfAbsent(
        List.of(dependency.ecosystem().id(), dependency.name(), dependency.version()), dependency);
  }

  private void reading(Path file, Runnable work) {
    try {
      work.run();
    } catch (JacksonException e) {
      gaps.add(Json.describe(workspace.root().relativize(file), e));
    } catch (UncheckedIOException e) {
      gaps.add(
          "%s cannot be read (%s)"
              .formatted(workspace.show(file), requireNonNull(e.getCause()).getMessage()));
    }
  }

  private static String text(Path file) {
    try {
      if (Files.size(file) > MOST_BYTES) {
        throw new IOException("it is over 64 MiB");
      }
      return TextFile.decode(Files.readAllBytes(file))
          .text()
          .replace("\uFEFF", "")
          .replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static int lineOf(String name, String text) {
    Matcher mention =
        Pattern.compile(
                "(?m)(?<=^|[\"'>]|\\t|require )"
                    + Pattern.quote(name.replaceFirst(".*:", ""))
                    + "(?![\\w./-])")
            .matcher(text);
    return mention.find() ? (int) text.substring(0, mention.end()).lines().count() : 1;
  }
}
