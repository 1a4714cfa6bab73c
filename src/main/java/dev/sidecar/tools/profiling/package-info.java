/** Finds where a program spends its time, with its own toolchain's profiler. */
@NullMarked
package dev.sidecar.tools.profiling;

import org.jspecify.annotations.NullMarked;
