/** {@code sidecar mcp}: the agent, the memory and the index, served to other agents. */
@NullMarked
package dev.sidecar.mcpserver;

import org.jspecify.annotations.NullMarked;
