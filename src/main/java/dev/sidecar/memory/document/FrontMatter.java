package dev.sidecar.memory.document;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The YAML between two {@code ---} lines at the top of a Markdown file. */
public final class FrontMatter {
  private static final Pattern BLOCK =
      Pattern.compile(
          "\\s*+---[ \\t]*\\r?\\n(?=\\s*+(?:#|[\\w-]+ *:))(?s:.*?)^---[ \\t]*(?:\\r?\\n|\\z)",
          Pattern.MULTILINE);

  private FrontMatter() {}

  /** Where the text below it starts; 0 if there is none. */
  public static int end(String text) {
    Matcher block = BLOCK.matcher(text);
    return block.lookingAt() ? block.end() : 0;
  }
}
