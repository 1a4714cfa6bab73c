/**
 * What every package needs: the process's surroundings, JSON, safe writes and talking to a person.
 */
@NullMarked
package dev.sidecar.base;

import org.jspecify.annotations.NullMarked;
