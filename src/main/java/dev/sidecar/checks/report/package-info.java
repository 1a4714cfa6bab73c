/** Reads what test runners and linters report. */
@NullMarked
package dev.sidecar.checks.report;

import org.jspecify.annotations.NullMarked;
