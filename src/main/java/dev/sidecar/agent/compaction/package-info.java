/** Keeps a conversation within the model's window. */
@NullMarked
package dev.sidecar.agent.compaction;

import org.jspecify.annotations.NullMarked;
