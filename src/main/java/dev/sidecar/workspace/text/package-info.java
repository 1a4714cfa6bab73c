/** Reading, editing, comparing and merging text without disturbing the bytes around a change. */
@NullMarked
package dev.sidecar.workspace.text;

import org.jspecify.annotations.NullMarked;
