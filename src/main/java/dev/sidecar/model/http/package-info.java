/** What every wire protocol shares: connections, time limits, retries and server quirks. */
@NullMarked
package dev.sidecar.model.http;

import org.jspecify.annotations.NullMarked;
