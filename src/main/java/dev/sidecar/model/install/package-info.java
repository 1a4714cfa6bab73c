/** Installs a model into Ollama from Hugging Face or from files. */
@NullMarked
package dev.sidecar.model.install;

import org.jspecify.annotations.NullMarked;
