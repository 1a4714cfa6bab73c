package dev.sidecar.base;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A rough sense of what a short text is about, for matching it against a few others. */
public final class Stems {
  private static final int LENGTH = 4;
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");
  private static final Set<String> FILLER =
      Set.copyOf(List.of(Resources.text(Stems.class, "filler-words.txt").split("\\s+", -1)));

  private Stems() {}

  /** The first letters of each word that carries meaning. */
  public static Set<String> of(String text) {
    return WORD.matcher(text.toLowerCase(Locale.ROOT))
        .results()
        .map(MatchResult::group)
        .filter(word ->
            !FILLER.contains(word) && (word.length() > 1 || Character.isDigit(word.charAt(0))))
        .map(word -> word.replaceFirst("(?<=...)s$", ""))
        .map(word -> word.substring(0, Math.min(LENGTH, word.length())))
        .collect(toSet());
  }

  public static long shared(Set<String> one, Set<String> other) {
    return one.stream().filter(other::contains).count();
  }
}
