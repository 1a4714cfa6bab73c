/** Turns Markdown into styled lines as it arrives. */
@NullMarked
package dev.sidecar.terminal.markdown;

import org.jspecify.annotations.NullMarked;
