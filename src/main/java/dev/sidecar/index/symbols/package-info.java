/** Splits a file into its symbols, by the tree-sitter queries in {@code queries/}. */
@NullMarked
package dev.sidecar.index.symbols;

import org.jspecify.annotations.NullMarked;
