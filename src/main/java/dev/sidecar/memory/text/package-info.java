/**
 * What the memory reads from an item's words without a model: terms, sameness and contradiction.
 */
@NullMarked
package dev.sidecar.memory.text;

import org.jspecify.annotations.NullMarked;
