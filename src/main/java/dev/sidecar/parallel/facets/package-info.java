/** Specialists that share a task, each with its own prompt, tools and model. */
@NullMarked
package dev.sidecar.parallel.facets;

import org.jspecify.annotations.NullMarked;
