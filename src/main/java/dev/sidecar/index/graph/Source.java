package dev.sidecar.index.graph;

import static java.util.stream.Collectors.toSet;

import dev.sidecar.index.symbols.Dialect;
import dev.sidecar.index.symbols.Facts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One file's facts, arranged for looking names up. A question loads each file once, so identity
 * tells them apart.
 */
final class Source {
  private record Slot(int scope, String name) {}

  final String path;
  final Facts facts;
  final Dialect dialect;
  private final Map<Slot, List<Integer>> definitions = new HashMap<>();
  private final Map<Slot, List<Facts.Variable>> variables = new HashMap<>();
  private final Map<Integer, List<Facts.Reference>> supertypes = new HashMap<>();

  Source(String path, Facts facts, Dialect dialect) {
    this.path = path;
    this.facts = facts;
    this.dialect = dialect;
    Set<String> imported = facts.imports().stream().map(Facts.Import::alias).collect(toSet());
    for (int i = 0; i < facts.scopes().size(); i++) {
      // "const a = require(...)" is an import, though it looks like a variable.
      if (scope(i).declaresName()
          && !(scope(i).kind().equals("variable") && imported.contains(scope(i).name()))) {
        definitions
            .computeIfAbsent(new Slot(scope(i).parent(), scope(i).name()), _ -> new ArrayList<>())
            .add(i);
      }
    }
    facts
        .variables()
        .forEach(each ->
            variables
                .computeIfAbsent(new Slot(each.holder(), each.name()), _ -> new ArrayList<>())
                .add(each));
    facts.references().stream()
        .filter(each -> each.usage() == Facts.Usage.EXTENDS)
        .forEach(
            each -> supertypes.computeIfAbsent(each.scope(), _ -> new ArrayList<>()).add(each));
  }

  Facts.Scope scope(int index) {
    return facts.scopes().get(index);
  }

  Stream<Meaning.Declared> definitions(int scope, String name) {
    return definitions.getOrDefault(new Slot(scope, name), List.of()).stream()
        .map(index -> new Meaning.Declared(this, index));
  }

  /** At any depth. */
  Stream<Meaning.Declared> definitions(String name) {
    return IntStream.range(0, facts.scopes().size())
        .filter(i -> scope(i).name().equals(name) && scope(i).declaresName())
        .mapToObj(i -> new Meaning.Declared(this, i));
  }

  /** In the order written. */
  List<Facts.Variable> variables(int scope, String name) {
    return variables.getOrDefault(new Slot(scope, name), List.of());
  }

  List<Facts.Reference> supertypes(int scope) {
    return supertypes.getOrDefault(scope, List.of());
  }

  boolean sharesFamilyWith(Source other) {
    return dialect.family().equals(other.dialect.family());
  }
}
