/**
 * GitHub's API: pull requests, checks, workflow logs and releases. A failure is a {@code
 * UserException}.
 */
@NullMarked
package dev.sidecar.github;

import org.jspecify.annotations.NullMarked;
