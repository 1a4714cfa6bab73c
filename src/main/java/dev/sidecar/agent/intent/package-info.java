/**
 * Works out what a user's message asks for, so that a weak model can be held to it. The patterns
 * are for English.
 */
@NullMarked
package dev.sidecar.agent.intent;

import org.jspecify.annotations.NullMarked;
