package dev.sidecar.index.graph;

import dev.sidecar.index.symbols.Dialect;
import dev.sidecar.index.symbols.Facts;

/** What a name is used as. Some languages let a variable, a method and a type share one. */
enum Wanted {
  CALLABLE,
  TYPE,
  VALUE;

  boolean accepts(Meaning.Declared definition) {
    Facts.Scope scope = definition.scope();
    return !scope.kind().equals("constructor")
        && switch (this) {
          case CALLABLE -> true;
          case TYPE -> scope.hasMembers() || !definition.isMember();
          case VALUE ->
              !definition.source().dialect.has("separate-calls")
                  || scope.hasMembers()
                  || scope.holdsValue();
        };
  }

  boolean acceptsVariables(Dialect dialect) {
    return this == VALUE || (this == CALLABLE && !dialect.has("separate-calls"));
  }
}
