/** Which model answers a request, where the settings name more than one. */
@NullMarked
package dev.sidecar.model.routing;

import org.jspecify.annotations.NullMarked;
