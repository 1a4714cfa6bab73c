/** Which dependencies are out of date, and which have known vulnerabilities. */
@NullMarked
package dev.sidecar.tools.dependencies;

import org.jspecify.annotations.NullMarked;
