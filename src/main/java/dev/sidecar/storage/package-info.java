/** SQLite, for the memory and the code index. */
@NullMarked
package dev.sidecar.storage;

import org.jspecify.annotations.NullMarked;
