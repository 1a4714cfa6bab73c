/** The code index: a project's symbols, kept up to date and searched by word and by meaning. */
@NullMarked
package dev.sidecar.index;

import org.jspecify.annotations.NullMarked;
