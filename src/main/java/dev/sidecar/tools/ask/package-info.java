/** The tool with which the model asks the user. */
@NullMarked
package dev.sidecar.tools.ask;

import org.jspecify.annotations.NullMarked;
