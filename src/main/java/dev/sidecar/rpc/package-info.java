/** JSON-RPC 2.0 with one message a line, in both directions. It knows no particular protocol. */
@NullMarked
package dev.sidecar.rpc;

import org.jspecify.annotations.NullMarked;
