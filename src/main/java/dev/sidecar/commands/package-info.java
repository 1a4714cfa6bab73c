/** The slash commands, and the one door through which every front end talks to a session. */
@NullMarked
package dev.sidecar.commands;

import org.jspecify.annotations.NullMarked;
