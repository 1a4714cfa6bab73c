package dev.sidecar.model;

import java.util.Optional;

/** A front end that can reach models to which Sidecar has no route of its own. */
public interface ModelLender {
  /** The backend behind {@code provider: copilot}. */
  default Optional<ModelSource> lentModels() {
    return Optional.empty();
  }
}
