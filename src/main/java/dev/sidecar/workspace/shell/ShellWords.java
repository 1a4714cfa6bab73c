package dev.sidecar.workspace.shell;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes words so that the shell takes them as they are, and splits simple lines back into them.
 */
public final class ShellWords {
  private static final Pattern SAFE = Pattern.compile("[\\w./:=@%+,-]+");
  private static final Pattern QUOTED = Pattern.compile("'([^']*+)'|\"([^\"]*+)\"|\\\\(.)");
  private static final Pattern WORD_OR_BREAK =
      Pattern.compile(
          "[;&|()`\n]|\\d?[<>]+&?\\s*+[^\\s;&|()]*+|((?:" + QUOTED + "|[^\\s;&|()`<>])++)");

  private ShellWords() {}

  public static String quote(String word) {
    return SAFE.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  public static String line(List<String> words) {
    return words.stream().map(ShellWords::quote).collect(joining(" "));
  }

  /**
   * The words of each command, roughly, for comparing spellings and choosing timeouts. Permission
   * is never decided on these, but on the findings of the package {@code analysis}.
   */
  public static List<List<String>> commands(String line) {
    var commands = new ArrayList<List<String>>(List.of(new ArrayList<>()));
    for (Matcher token = WORD_OR_BREAK.matcher(line); token.find(); ) {
      String word = token.group(1);
      if (word != null) {
        commands.getLast().add(QUOTED.matcher(word).replaceAll("$1$2$3"));
      } else if (token.end() - token.start() == 1) {
        commands.add(new ArrayList<>());
      }
    }
    commands.removeIf(List::isEmpty);
    return commands;
  }
}
