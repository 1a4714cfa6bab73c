/** Bundles of knowledge about a stack: those that ship with Sidecar, and the user's own. */
@NullMarked
package dev.sidecar.memory.recipes;

import org.jspecify.annotations.NullMarked;
