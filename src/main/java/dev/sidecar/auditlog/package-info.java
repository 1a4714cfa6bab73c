/** The record of every tool call and run, and the reports that are made from it. */
@NullMarked
package dev.sidecar.auditlog;

import org.jspecify.annotations.NullMarked;
