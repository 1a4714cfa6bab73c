/** Tools with which the agent reads and changes Sidecar's own settings. */
@NullMarked
package dev.sidecar.tools.settings;

import org.jspecify.annotations.NullMarked;
