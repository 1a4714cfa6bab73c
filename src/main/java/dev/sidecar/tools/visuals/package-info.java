/** Tools that show the user a diagram or a chart. */
@NullMarked
package dev.sidecar.tools.visuals;

import org.jspecify.annotations.NullMarked;
