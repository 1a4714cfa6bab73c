/** Searching the web and reading pages, on public addresses only. */
@NullMarked
package dev.sidecar.tools.web;

import org.jspecify.annotations.NullMarked;
