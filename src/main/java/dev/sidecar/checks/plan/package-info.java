/** Works out which commands check a project, and which of its tests a change concerns. */
@NullMarked
package dev.sidecar.checks.plan;

import org.jspecify.annotations.NullMarked;
