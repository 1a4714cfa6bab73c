package dev.sidecar.workspace;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.List;
import java.util.function.Predicate;

/**
 * A glob from a settings or instruction file. As in {@code .gitignore}, one with a slash before its
 * end starts at the root, any other matches at any depth, and a folder's match covers all within.
 */
public final class PathPattern {
  private final String glob;
  private final Pattern pattern;

  public PathPattern(String glob) {
    this.glob = glob;
    String path = glob.strip().replace('\\', '/').replaceFirst("/+$", "");
    String relative = path.replaceFirst("^\\.?/", "");
    String anywhere = path.contains("/") ? "" : "(?:.*/)?";
    // Routes such as app/[id]/page.tsx are names, although they look like globs.
    String literal = Pattern.quote(relative);
    Pattern compiled;
    try {
      compiled =
          compile(
              anywhere, literal + "|" + Glob.anchoredRegex(relative.replaceFirst("/\\*\\*$", "")));
    } catch (PatternSyntaxException _) {
      compiled = compile(anywhere, literal);
    }
    pattern = compiled;
  }

  public static Predicate<String> anyOf(List<String> globs) {
    List<PathPattern> patterns = globs.stream().map(PathPattern::new).toList();
    return path -> patterns.stream().anyMatch(pattern -> pattern.matches(path));
  }

  /** Whether it covers a relative path with forward slashes. */
  public boolean matches(String path) {
    return pattern.matches(path);
  }

  @Override
  public String toString() {
    return glob;
  }

  /** RE2 takes linear time, whatever a repository writes. */
  private static Pattern compile(String start, String names) {
    return Pattern.compile("(?is)" + start + "(?:" + names + ")(?:/.*)?");
  }
}
