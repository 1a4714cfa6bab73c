/** Looks through source code for what a later phase of the project should not carry along. */
@NullMarked
package dev.sidecar.memory.audit;

import org.jspecify.annotations.NullMarked;
