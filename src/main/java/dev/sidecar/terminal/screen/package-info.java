/** Styled lines, and the only code that writes them to the terminal. */
@NullMarked
package dev.sidecar.terminal.screen;

import org.jspecify.annotations.NullMarked;
