package dev.sidecar.agent;

/** A hook's answer to a model that wants to finish. */
public sealed interface Review {
  /** It may. */
  record Accepted() implements Review {}

  /** It must go on, and {@code note} tells it why. */
  record SentBack(String note) implements Review {}

  /** The turn ends, but the work cannot be called done. */
  record Unverified(String reason) implements Review {}
}
