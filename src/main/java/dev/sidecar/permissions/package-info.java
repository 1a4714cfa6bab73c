/** The one decision on whether a call may run. */
@NullMarked
package dev.sidecar.permissions;

import org.jspecify.annotations.NullMarked;
