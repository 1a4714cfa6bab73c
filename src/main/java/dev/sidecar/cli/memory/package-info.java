/** The commands that read and change the project's memory. */
@NullMarked
package dev.sidecar.cli.memory;

import org.jspecify.annotations.NullMarked;
