/** Tools that hand a piece of work to another agent. */
@NullMarked
package dev.sidecar.tools.agents;

import org.jspecify.annotations.NullMarked;
