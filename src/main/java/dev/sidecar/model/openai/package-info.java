/** The chat completions protocol, which most servers speak. */
@NullMarked
package dev.sidecar.model.openai;

import org.jspecify.annotations.NullMarked;
