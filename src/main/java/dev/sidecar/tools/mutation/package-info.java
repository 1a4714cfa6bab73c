/** Tests the tests: makes small faults in a copy of the project, and sees which go unnoticed. */
@NullMarked
package dev.sidecar.tools.mutation;

import org.jspecify.annotations.NullMarked;
