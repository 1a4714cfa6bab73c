/** SIDECAR.md and its fallbacks: sections, their scopes, and no-go rules. */
@NullMarked
package dev.sidecar.context.guide;

import org.jspecify.annotations.NullMarked;
