/** Reads a command line with tree-sitter's bash grammar, and works out what it would do. */
@NullMarked
package dev.sidecar.workspace.analysis;

import org.jspecify.annotations.NullMarked;
