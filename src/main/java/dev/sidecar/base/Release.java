package dev.sidecar.base;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

/** Which Sidecar this is. */
public final class Release {
  private Release() {}

  public static String version() {
    return requireNonNullElse(
        requireNonNull(Release.class.getPackage()).getImplementationVersion(), "unreleased");
  }
}
