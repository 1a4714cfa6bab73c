/**
 * Reads and updates the documents that people keep: Markdown, YAML, and Sidecar's block in them.
 */
@NullMarked
package dev.sidecar.memory.document;

import org.jspecify.annotations.NullMarked;
