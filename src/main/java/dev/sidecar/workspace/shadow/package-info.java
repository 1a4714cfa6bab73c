/**
 * Shadows: copies of the project in which an agent works, and from which the user accepts changes.
 */
@NullMarked
package dev.sidecar.workspace.shadow;

import org.jspecify.annotations.NullMarked;
