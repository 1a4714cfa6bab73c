/** Skills: prompts with a name, and the limits that hold while one runs. */
@NullMarked
package dev.sidecar.context.skills;

import org.jspecify.annotations.NullMarked;
