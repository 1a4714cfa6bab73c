/** A lab notebook in the repository, and building LaTeX. */
@NullMarked
package dev.sidecar.tools.research;

import org.jspecify.annotations.NullMarked;
