/** The commands that the settings add: custom tools, and hooks around tools. */
@NullMarked
package dev.sidecar.tools.custom;

import org.jspecify.annotations.NullMarked;
