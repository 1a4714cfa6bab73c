/** The loop, its events, and the interfaces that tools and front ends implement. */
@NullMarked
package dev.sidecar.agent;

import org.jspecify.annotations.NullMarked;
