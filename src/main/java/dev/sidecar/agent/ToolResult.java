package dev.sidecar.agent;

import dev.sidecar.base.Secrets;
import dev.sidecar.base.Texts;
import java.util.Optional;

/**
 * What came of a call.
 *
 * @param text for the model
 * @param summary a few words for the user, such as "42 lines" or "exit 1"
 * @param diff the unified diff of what a file tool changed, for the user; else empty
 */
public record ToolResult(
    boolean failed, String text, String summary, String diff, Optional<Revision> revision) {
  public ToolResult(boolean failed, String text, String summary, String diff) {
    this(failed, text, summary, diff, Optional.empty());
  }

  public static ToolResult of(String text, String summary) {
    return new ToolResult(false, text, summary, "");
  }

  /** With the secrets hidden from all but the diff, which only the user sees. */
  public ToolResult masked() {
    return new ToolResult(failed, Secrets.mask(text), Secrets.mask(summary), diff, revision);
  }

  public static ToolResult failure(String text) {
    return new ToolResult(true, text, Texts.oneLine(text, 160), "");
  }
}
