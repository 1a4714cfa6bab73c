/**
 * Has the smallest models write files with no tools in sight. They write far better code in answer
 * to a plain question than inside a call's JSON.
 */
@NullMarked
package dev.sidecar.agent.draft;

import org.jspecify.annotations.NullMarked;
