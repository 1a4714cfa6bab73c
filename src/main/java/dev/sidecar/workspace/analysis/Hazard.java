package dev.sidecar.workspace.analysis;

/**
 * A step that waits for a person in every mode.
 *
 * @param reason whole sentences, for that person
 */
public record Hazard(Kind kind, String reason) {
  /** Why it waits. */
  public enum Kind {
    /** What would run cannot be told from the line. */
    UNCLEAR,
    INSTALL,
    COMMIT,
    PUSH,
    IRRECOVERABLE
  }
}
