/** The tools that read, write, edit and delete a file. */
@NullMarked
package dev.sidecar.tools.files;

import org.jspecify.annotations.NullMarked;
