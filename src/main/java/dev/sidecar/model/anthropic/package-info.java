/** Anthropic's Messages API. */
@NullMarked
package dev.sidecar.model.anthropic;

import org.jspecify.annotations.NullMarked;
