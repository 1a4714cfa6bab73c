/**
 * Parsing with tree-sitter. All that leaves this package is a copy, with no native memory behind
 * it.
 */
@NullMarked
package dev.sidecar.syntax;

import org.jspecify.annotations.NullMarked;
