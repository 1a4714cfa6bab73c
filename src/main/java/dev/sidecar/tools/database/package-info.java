/** The user's databases, through JDBC. */
@NullMarked
package dev.sidecar.tools.database;

import org.jspecify.annotations.NullMarked;
