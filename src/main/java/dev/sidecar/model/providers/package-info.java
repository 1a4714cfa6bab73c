/** The known providers, and which of them the settings name. */
@NullMarked
package dev.sidecar.model.providers;

import org.jspecify.annotations.NullMarked;
