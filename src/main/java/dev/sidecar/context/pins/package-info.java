/** The files that the user keeps in every prompt. */
@NullMarked
package dev.sidecar.context.pins;

import org.jspecify.annotations.NullMarked;
