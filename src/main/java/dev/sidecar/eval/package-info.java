/** Scores a model on small tasks, by the files that it leaves. */
@NullMarked
package dev.sidecar.eval;

import org.jspecify.annotations.NullMarked;
