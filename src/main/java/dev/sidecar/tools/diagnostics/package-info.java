/** Errors from language servers: on request, and after each edit. */
@NullMarked
package dev.sidecar.tools.diagnostics;

import org.jspecify.annotations.NullMarked;
