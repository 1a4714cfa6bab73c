/** The tool with which the model loads a skill by itself. */
@NullMarked
package dev.sidecar.tools.skills;

import org.jspecify.annotations.NullMarked;
