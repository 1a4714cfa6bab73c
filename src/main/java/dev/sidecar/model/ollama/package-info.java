/** Ollama's own API, which unlike its compatible one can set the window and refuse to truncate. */
@NullMarked
package dev.sidecar.model.ollama;

import org.jspecify.annotations.NullMarked;
