/** Turns the memory into documents: CLAUDE.md, AGENTS.md, a skill and the primer. */
@NullMarked
package dev.sidecar.memory.compile;

import org.jspecify.annotations.NullMarked;
