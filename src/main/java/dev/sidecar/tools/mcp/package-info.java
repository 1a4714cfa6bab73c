/** The tools, resources and agents of MCP servers, as the model sees them. */
@NullMarked
package dev.sidecar.tools.mcp;

import org.jspecify.annotations.NullMarked;
