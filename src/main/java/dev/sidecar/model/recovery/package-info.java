/** Finds the calls that a model meant, in its text and in damaged arguments, without guessing. */
@NullMarked
package dev.sidecar.model.recovery;

import org.jspecify.annotations.NullMarked;
