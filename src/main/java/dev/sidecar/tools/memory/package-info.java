/** The tools with which the model reads and adds to the project's memory. */
@NullMarked
package dev.sidecar.tools.memory;

import org.jspecify.annotations.NullMarked;
