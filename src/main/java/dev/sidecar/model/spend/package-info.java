/** What each call costs, and the budgets that stop further ones. */
@NullMarked
package dev.sidecar.model.spend;

import org.jspecify.annotations.NullMarked;
