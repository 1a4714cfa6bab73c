/** Rules that must hold before the agent finishes: from the settings, the memory, or a skill. */
@NullMarked
package dev.sidecar.checks.guards;

import org.jspecify.annotations.NullMarked;
