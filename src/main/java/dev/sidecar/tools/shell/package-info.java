/** The tools that run commands and tests. */
@NullMarked
package dev.sidecar.tools.shell;

import org.jspecify.annotations.NullMarked;
