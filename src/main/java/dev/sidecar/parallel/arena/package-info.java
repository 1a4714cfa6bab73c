/** Models compared side by side, and their ratings. */
@NullMarked
package dev.sidecar.parallel.arena;

import org.jspecify.annotations.NullMarked;
