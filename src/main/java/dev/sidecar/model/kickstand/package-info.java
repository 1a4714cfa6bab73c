/** Kickstand, a local server whose models and LoRA adapters are loaded on request. */
@NullMarked
package dev.sidecar.model.kickstand;

import org.jspecify.annotations.NullMarked;
