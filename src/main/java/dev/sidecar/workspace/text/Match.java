package dev.sidecar.workspace.text;

import java.util.function.Supplier;

/**
 * A place where a search fits, in the text with LF line ends.
 *
 * @param replacement gives the text for this place, which is worked out only if it is chosen
 */
record Match(int start, int end, Supplier<String> replacement) {}
