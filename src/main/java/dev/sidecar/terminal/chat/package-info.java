/** The interactive chat: joins the keyboard, the agent and the screen. */
@NullMarked
package dev.sidecar.terminal.chat;

import org.jspecify.annotations.NullMarked;
