/** Filling in the text at a cursor. */
@NullMarked
package dev.sidecar.model.completion;

import org.jspecify.annotations.NullMarked;
