/** Runs commands, and owns every process that they start. */
@NullMarked
package dev.sidecar.workspace.shell;

import org.jspecify.annotations.NullMarked;
