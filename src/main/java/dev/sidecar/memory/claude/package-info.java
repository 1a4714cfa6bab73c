/** The memory in Claude Code: its hooks and its skill, and their installation. */
@NullMarked
package dev.sidecar.memory.claude;

import org.jspecify.annotations.NullMarked;
