/**
 * Finds knowledge in a project's files: READMEs, decision records, agent instructions and
 * manifests.
 */
@NullMarked
package dev.sidecar.memory.discovery;

import org.jspecify.annotations.NullMarked;
