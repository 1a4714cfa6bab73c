/** Settings, trust and the folders that Sidecar uses. */
@NullMarked
package dev.sidecar.config;

import org.jspecify.annotations.NullMarked;
