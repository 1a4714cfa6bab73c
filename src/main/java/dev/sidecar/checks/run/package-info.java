/** Runs checks, with the user's consent, and judges what they report. */
@NullMarked
package dev.sidecar.checks.run;

import org.jspecify.annotations.NullMarked;
