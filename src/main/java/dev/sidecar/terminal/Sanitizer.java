package dev.sidecar.terminal;

import java.util.regex.Pattern;

/** Keeps text from models and files from controlling the terminal. */
public final class Sanitizer {
  private static final Pattern COLOUR = Pattern.compile("\u001b\\[[0-9;]{0,64}m");

  private Sanitizer() {}

  /** Drops colour codes and carriage returns, and makes every other control character visible. */
  public static String clean(String text) {
    return reveal(COLOUR.matcher(text).replaceAll("").replace("\r", ""));
  }

  /** Makes every control character but tab and newline visible; for text that a person approves. */
  public static String reveal(String text) {
    var shown = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' && c != '\n' && c != '\t') {
        shown.append((char) ('␀' + c));
      } else if ((c >= 0x7f && c <= 0x9f) || reordersText(c)) {
        shown.append("\\u%04x".formatted((int) c));
      } else {
        shown.append(c);
      }
    }
    return shown.toString();
  }

  private static boolean reordersText(char c) {
    return (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
  }
}
