/** Turns text into vectors with all-MiniLM-L6-v2, in this process. */
@NullMarked
package dev.sidecar.embedding;

import org.jspecify.annotations.NullMarked;
