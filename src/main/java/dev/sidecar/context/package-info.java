/** What the model is told besides the user's words. */
@NullMarked
package dev.sidecar.context;

import org.jspecify.annotations.NullMarked;
