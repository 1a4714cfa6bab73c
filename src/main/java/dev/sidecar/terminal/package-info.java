/** Shows a conversation in a terminal or a pipe, and reads the person's answers. */
@NullMarked
package dev.sidecar.terminal;

import org.jspecify.annotations.NullMarked;
