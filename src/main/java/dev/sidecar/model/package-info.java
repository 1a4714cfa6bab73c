/** What a model is asked and what it answers, apart from any wire protocol. */
@NullMarked
package dev.sidecar.model;

import org.jspecify.annotations.NullMarked;
