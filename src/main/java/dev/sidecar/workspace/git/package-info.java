/** What a git command would commit, send or lose, worked out before it runs. */
@NullMarked
package dev.sidecar.workspace.git;

import org.jspecify.annotations.NullMarked;
