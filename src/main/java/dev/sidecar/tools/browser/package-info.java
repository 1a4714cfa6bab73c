/** Screenshots and browser scripts, with the user's own Chromium. */
@NullMarked
package dev.sidecar.tools.browser;

import org.jspecify.annotations.NullMarked;
