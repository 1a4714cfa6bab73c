/** The project's tree: where a path really leads, and what kind of place that is. */
@NullMarked
package dev.sidecar.workspace;

import org.jspecify.annotations.NullMarked;
