/** Child agents: what one is asked to do, how it runs and is watched, and what comes of it. */
@NullMarked
package dev.sidecar.parallel;

import org.jspecify.annotations.NullMarked;
