/** Work that goes on beside the chat: background agents, the backlog and scheduled tasks. */
@NullMarked
package dev.sidecar.parallel.background;

import org.jspecify.annotations.NullMarked;
