/** The completion gate: Sidecar checks the agent's work itself before a turn may finish. */
@NullMarked
package dev.sidecar.checks;

import org.jspecify.annotations.NullMarked;
