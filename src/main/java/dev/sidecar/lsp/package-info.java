/** A client that asks language servers for diagnostics. */
@NullMarked
package dev.sidecar.lsp;

import org.jspecify.annotations.NullMarked;
