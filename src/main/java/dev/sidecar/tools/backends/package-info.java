/** Tools that change the backend, or what it has loaded. */
@NullMarked
package dev.sidecar.tools.backends;

import org.jspecify.annotations.NullMarked;
