/** Keys, the message that is being written, and questions that wait for an answer. */
@NullMarked
package dev.sidecar.terminal.input;

import org.jspecify.annotations.NullMarked;
