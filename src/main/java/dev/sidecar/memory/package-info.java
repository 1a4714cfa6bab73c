/** The project's knowledge store. {@link dev.sidecar.memory.Memory} is the way in. */
@NullMarked
package dev.sidecar.memory;

import org.jspecify.annotations.NullMarked;
