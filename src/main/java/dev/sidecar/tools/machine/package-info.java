/** What the machine that Sidecar runs on is busy with. */
@NullMarked
package dev.sidecar.tools.machine;

import org.jspecify.annotations.NullMarked;
