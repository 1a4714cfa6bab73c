package dev.sidecar.tools.database;

import java.util.regex.Pattern;

/**
 * A rough reading of SQL, for messages and questions. What a connection allows never rests on it.
 */
final class Scripts {
  private static final Pattern QUOTED_OR_COMMENT =
      Pattern.compile(
          "'[^']*+'|\"[^\"]*+\"|`[^`]*+`|\\$(\\w*+)\\$.*?\\$\\1\\$|--[^\\n]*+|/\\*(?!!).*?\\*/",
          Pattern.DOTALL);
  private static final Pattern HAS_BODY =
      Pattern.compile(
          "(?is)\\s*+CREATE\\b.{0,100}?\\b(TRIGGER|PROCEDURE|FUNCTION|EVENT)\\b.*\\bEND[\\s;]*+");
  private static final Pattern DESTROYS =
      Pattern.compile("(?is).*\\b(DROP|TRUNCATE)\\b.*|\\s*+(DELETE|UPDATE)\\b(?!.*\\bWHERE\\b).*");

  private Scripts() {}

  static boolean hasSeveral(String sql) {
    String bare = bare(sql);
    int end = bare.indexOf(';');
    return end >= 0
        && !bare.substring(end).replace(";", "").isBlank()
        && !HAS_BODY.matcher(bare).matches();
  }

  /** Whether it drops something, or changes every row of a table. */
  static boolean destroys(String sql) {
    return DESTROYS.matcher(bare(sql)).matches();
  }

  private static String bare(String sql) {
    return QUOTED_OR_COMMENT.matcher(sql).replaceAll(" ");
  }
}
