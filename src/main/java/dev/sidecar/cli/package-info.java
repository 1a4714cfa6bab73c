/** The command line. */
@NullMarked
package dev.sidecar.cli;

import org.jspecify.annotations.NullMarked;
