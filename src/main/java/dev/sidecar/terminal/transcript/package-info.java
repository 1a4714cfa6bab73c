/** Turns the events of a conversation into lines. */
@NullMarked
package dev.sidecar.terminal.transcript;

import org.jspecify.annotations.NullMarked;
