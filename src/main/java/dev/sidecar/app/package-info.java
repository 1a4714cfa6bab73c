/** Wires the parts together for one conversation. */
@NullMarked
package dev.sidecar.app;

import org.jspecify.annotations.NullMarked;
