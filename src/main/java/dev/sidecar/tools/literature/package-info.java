/** PDFs, the library of indexed sources, Zotero, and documents written from those sources. */
@NullMarked
package dev.sidecar.tools.literature;

import org.jspecify.annotations.NullMarked;
