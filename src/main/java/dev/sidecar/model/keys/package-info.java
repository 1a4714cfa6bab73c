/** Where API keys are kept, and which one a backend gets. */
@NullMarked
package dev.sidecar.model.keys;

import org.jspecify.annotations.NullMarked;
