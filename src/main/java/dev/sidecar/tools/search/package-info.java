/** The tools that list folders, and find files by name or by content. */
@NullMarked
package dev.sidecar.tools.search;

import org.jspecify.annotations.NullMarked;
