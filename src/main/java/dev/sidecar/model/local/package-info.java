/** Finds, starts and sets up the backend, and fits a model to this machine. */
@NullMarked
package dev.sidecar.model.local;

import org.jspecify.annotations.NullMarked;
