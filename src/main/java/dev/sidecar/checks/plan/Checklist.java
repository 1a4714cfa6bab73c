package dev.sidecar.checks.plan;

import static java.util.Objects.requireNonNull;

import dev.sidecar.workspace.Workspace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;
import java.util.stream.Stream;

/**
 * The project's checks, as its files are now. A command that the settings or SIDECAR.md give
 * outranks detection.
 */
public final class Checklist {
  /** Past this many files, choosing tests saves little, and the command grows too long. */
  private static final int MOST_SELECTED = 40;

  private final Map<Kind, String> declared;
  private final Modules modules;
  private final List<TestSource> sources;

  /** The index may lag behind the files, so it adds tests, and never turns "all" into "few". */
  private final TestSource graph;

  public Checklist(Workspace workspace, Map<Kind, String> declared) {
    this.declared = declared;
    modules = new Modules(workspace);
    graph = TestSource.byGraph(workspace.folders());
    sources = List.of(TestSource.byName(), TestSource.byMention(workspace.root()));
  }

  /** The commands that check the whole project. */
  public List<Check> whole(Kind kind) {
    return declared.containsKey(kind)
        ? written(kind)
        : modules.outermost(kind).stream().map(module -> module.check(List.of())).toList();
  }

  /** The linter of each module that these files belong to. */
  public List<Check> lintFor(List<String> changed) {
    return forModules(changed, Kind.LINT, (module, _) -> module.check(List.of())).stream()
        .filter(check ->
            check.module().stream().noneMatch(module -> module.recipe().has("onlyWhenAsked")))
        .toList();
  }

  /**
   * The tests that concern these files. A module runs all of its tests when none is known for one
   * of them.
   *
   * @param mentioned a text; the tests and test files that it names run too
   */
  public List<Check> testsFor(List<String> changed, String mentioned) {
    return forModules(
        changed, Kind.TESTS, (module, files) -> module.check(select(module, files, mentioned)));
  }

  /** What runs the tests of one file or folder. Unlike a declared command, it can select them. */
  public List<Check> testsIn(String path, boolean isFolder) {
    Optional<Check> detected =
        modules
            .owning(isFolder ? path + "/-" : path, Kind.TESTS)
            .map(module ->
                module.check(
                    isFolder
                        ? fewOrNone(
                            modules.testsOf(module).stream()
                                .filter(test -> test.startsWith(path + "/"))
                                .toList())
                        : select(module, List.of(path), "")));
    return detected.isPresent() ? List.of(detected.get()) : whole(Kind.TESTS);
  }

  public boolean hasTests(ProjectModule module) {
    return !modules.testsOf(module).isEmpty();
  }

  private List<Check> forModules(
      List<String> changed, Kind kind, BiFunction<ProjectModule, List<String>, Check> plan) {
    List<String> relevant =
        changed.stream().filter(Toolchains.pattern("prose").asPredicate().negate()).toList();
    if (relevant.isEmpty()) {
      return List.of();
    }
    if (declared.containsKey(kind)) {
      return written(kind);
    }
    var byModule = new LinkedHashMap<ProjectModule, List<String>>();
    for (String file : relevant) {
      modules
          .owning(file, kind)
          .ifPresent(module -> byModule.computeIfAbsent(module, _ -> new ArrayList<>()).add(file));
    }
    return byModule.entrySet().stream()
        .map(entry -> plan.apply(entry.getKey(), entry.getValue()))
        .toList();
  }

  private List<String> select(ProjectModule module, List<String> changed, String mentioned) {
    if (!module.selects() || changed.size() > MOST_SELECTED) {
      return List.of();
    }
    List<String> tests = modules.testsOf(module);
    var selected = new TreeSet<String>();
    for (String file : changed) {
      List<String> found =
          Stream.concat(
                  tests.stream().filter(file::equals),
                  sources.stream().flatMap(source -> source.testsFor(file, tests)))
              .toList();
      if (found.isEmpty()
          || !module.holds(file)
          || Toolchains.pattern("testSettingsFile").matcher(file).find()) {
        return List.of();
      }
      selected.addAll(found);
      if (selected.size() <= MOST_SELECTED) {
        graph.testsFor(file, tests).forEach(selected::add);
      }
    }
    List<String> names =
        Toolchains.pattern("testName")
            .matcher(mentioned)
            .results()
            .map(MatchResult::group)
            .distinct()
            .limit(MOST_SELECTED)
            .toList();
    for (String test : tests) {
      if (mentioned.contains(Toolchains.stem(test))
          || (!names.isEmpty()
              && names.stream().anyMatch(Toolchains.read(module.root().resolve(test))::contains))) {
        selected.add(test);
      }
    }
    return fewOrNone(List.copyOf(selected));
  }

  private static List<String> fewOrNone(List<String> tests) {
    return tests.size() > MOST_SELECTED ? List.of() : tests;
  }

  private List<Check> written(Kind kind) {
    return List.of(Check.written(kind, "", requireNonNull(declared.get(kind))));
  }
}
