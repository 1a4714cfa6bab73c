/**
 * Other programs' MCP servers, each started on first use. Only {@code Link} and its transports
 * touch the SDK.
 */
@NullMarked
package dev.sidecar.mcpclient;

import org.jspecify.annotations.NullMarked;
