/** Records what the agent changes, by tool or by command, and takes it back. */
@NullMarked
package dev.sidecar.workspace.undo;

import org.jspecify.annotations.NullMarked;
