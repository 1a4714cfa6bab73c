/** The tools that search the code index and walk its graph. */
@NullMarked
package dev.sidecar.tools.index;

import org.jspecify.annotations.NullMarked;
