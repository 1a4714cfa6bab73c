/** The git tools, on the git program. None is declared in the prompt. */
@NullMarked
package dev.sidecar.tools.git;

import org.jspecify.annotations.NullMarked;
