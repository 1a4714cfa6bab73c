package dev.sidecar.terminal;

import java.util.HexFormat;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** Keeps text from models and files from controlling the terminal. */
public final class Sanitizer {
  private static final Pattern COLOUR = Pattern.compile("\u001b\\[[0-9;]{0,64}m");

  private Sanitizer() {}

  /** Drops colour codes and carriage returns, and makes every other control character visible. */
  public static String clean(String text) {
    return escape(COLOUR.matcher(text).replaceAll("").replace("\r", ""), Sanitizer::reordersText);
  }

  /**
   * Also shows carriage returns and characters that have no width; for text that a person approves.
   */
  public static String reveal(String text) {
    return escape(text, Sanitizer::isInvisible);
  }

  private static String escape(String text, IntPredicate alsoEscaped) {
    var shown = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      i += Character.charCount(c);
      if (c < ' ' && c != '\n' && c != '\t') {
        shown.append((char) ('␀' + c));
      } else if (c >= 0x7f && (c <= 0x9f || alsoEscaped.test(c))) {
        for (char unit : Character.toChars(c)) {
          shown.append("\\u").append(HexFormat.of().toHexDigits(unit));
        }
      } else {
        shown.appendCodePoint(c);
      }
    }
    return shown.toString();
  }

  private static boolean isInvisible(int c) {
    int type = Character.getType(c);
    return type == Character.FORMAT
        || type == Character.LINE_SEPARATOR
        || type == Character.PARAGRAPH_SEPARATOR;
  }

  private static boolean reordersText(int c) {
    return (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
  }
}
