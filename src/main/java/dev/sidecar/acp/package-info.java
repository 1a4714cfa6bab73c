/** The front end for editors: the agent's side of the Agent Client Protocol, version 1. */
@NullMarked
package dev.sidecar.acp;

import org.jspecify.annotations.NullMarked;
