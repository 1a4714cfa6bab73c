/** What Python functions state about their arrays, and whether those statements agree. */
@NullMarked
package dev.sidecar.tools.numerical;

import org.jspecify.annotations.NullMarked;
