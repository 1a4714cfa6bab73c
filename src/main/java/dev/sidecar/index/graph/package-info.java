/**
 * The code graph: who calls, imports, uses and extends what. It resolves each file's stored facts
 * when it is asked.
 */
@NullMarked
package dev.sidecar.index.graph;

import org.jspecify.annotations.NullMarked;
