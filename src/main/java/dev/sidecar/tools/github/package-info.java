/** The tools for GitHub's pull requests and CI. */
@NullMarked
package dev.sidecar.tools.github;

import org.jspecify.annotations.NullMarked;
