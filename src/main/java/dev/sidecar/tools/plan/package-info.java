/** A plan that the model keeps outside its replies, and is held to. */
@NullMarked
package dev.sidecar.tools.plan;

import org.jspecify.annotations.NullMarked;
