/** Finds plainly stated decisions and lessons in conversations and commits, without a model. */
@NullMarked
package dev.sidecar.memory.capture;

import org.jspecify.annotations.NullMarked;
