package dev.sidecar.agent;

import dev.sidecar.base.Markdown;

/**
 * One of several things that go on side by side.
 *
 * @param status a few words
 * @param text a reply so far, in Markdown; empty where the status says it all
 */
public record Lane(String title, String status, String text) {
  public String toMarkdown() {
    return "### %s · %s\n\n%s"
        .formatted(Markdown.escape(title), Markdown.escape(status), text)
        .strip();
  }
}
