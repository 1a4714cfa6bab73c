/** Turns the paths that models write into project paths, for every tool that takes one. */
@NullMarked
package dev.sidecar.tools.paths;

import org.jspecify.annotations.NullMarked;
