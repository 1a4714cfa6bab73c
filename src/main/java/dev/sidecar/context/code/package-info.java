/** Code from the index that joins a message. */
@NullMarked
package dev.sidecar.context.code;

import org.jspecify.annotations.NullMarked;
