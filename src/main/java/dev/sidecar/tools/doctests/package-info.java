/** From a document's claims to tests of them. */
@NullMarked
package dev.sidecar.tools.doctests;

import org.jspecify.annotations.NullMarked;
