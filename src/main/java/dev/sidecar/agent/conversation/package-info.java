/** Conversations: what the model sees, and the files that keep them. */
@NullMarked
package dev.sidecar.agent.conversation;

import org.jspecify.annotations.NullMarked;
