/** Several attempts at one task, of which one is kept. */
@NullMarked
package dev.sidecar.parallel.fork;

import org.jspecify.annotations.NullMarked;
