package dev.sidecar.permissions;

import java.util.Optional;

/** Whether a call may run. */
public sealed interface Decision {
  /** It runs. */
  record Allow() implements Decision {}

  /**
   * It runs if a person says yes.
   *
   * @param reason what is special about it; empty when only the mode or a rule asks
   * @param always the grant that an "always" would keep, if one is on offer
   */
  record Ask(String reason, Optional<Grant> always) implements Decision {}

  /** It never runs. */
  record Deny(String reason) implements Decision {}
}
