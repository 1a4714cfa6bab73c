/**
 * Has the smallest models write files with no tools in sight. They tend to garble code inside a
 * call's JSON.
 */
@NullMarked
package dev.sidecar.agent.draft;

import org.jspecify.annotations.NullMarked;
