/** Confines the commands that nobody approved one by one. */
@NullMarked
package dev.sidecar.workspace.sandbox;

import org.jspecify.annotations.NullMarked;
