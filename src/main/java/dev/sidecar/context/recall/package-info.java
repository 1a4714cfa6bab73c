/** The project's memory, as it takes part in a conversation. */
@NullMarked
package dev.sidecar.context.recall;

import org.jspecify.annotations.NullMarked;
