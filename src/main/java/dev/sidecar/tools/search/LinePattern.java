package dev.sidecar.tools.search;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;

/** What grep looks for in a line. RE2 matches in linear time, whatever the model wrote. */
sealed interface LinePattern {
  /** Where the first match starts, or -1. */
  int find(String line);

  /** Plain text, which is also much faster to find. */
  record Literal(String text) implements LinePattern {
    @Override
    public int find(String line) {
      return line.indexOf(text);
    }
  }

  /** A regular expression. Its own text matches too, since models forget to escape {@code f(x)}. */
  record Regex(Pattern regex) implements LinePattern {
    @Override
    public int find(String line) {
      Matcher matcher = regex.matcher(line);
      return matcher.find() ? matcher.start() : line.indexOf(regex.pattern());
    }
  }

  static LinePattern of(String pattern) {
    if (!hasOperators(pattern) || expandsTooFar(pattern)) {
      return new Literal(pattern);
    }
    try {
      return new Regex(Pattern.compile(pattern));
    } catch (PatternSyntaxException _) {
      return new Literal(pattern);
    }
  }

  static boolean hasOperators(String pattern) {
    return pattern.chars().anyMatch(c -> "\\.^$*+?|()[]{}".indexOf(c) >= 0);
  }

  /** RE2/J writes out counted repeats, so nested ones such as ((a{999}){999}){999} fill memory. */
  private static boolean expandsTooFar(String pattern) {
    double copies = 1;
    double largest = 1;
    for (Matcher repeat = Pattern.compile("(\\)?)\\{(?:\\d*,)?(\\d+),?}").matcher(pattern);
        repeat.find(); ) {
      double count = Math.max(1, Double.parseDouble(repeat.group(2)));
      if (repeat.group(1).isEmpty()) {
        largest = Math.max(largest, count);
      } else {
        copies *= count;
      }
    }
    return copies * largest > 100_000;
  }
}
