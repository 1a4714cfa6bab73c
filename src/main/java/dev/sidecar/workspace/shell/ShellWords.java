package dev.sidecar.workspace.shell;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Splits a command line into the words of each simple command, also of those inside substitutions.
 * Nothing is expanded. It serves to notice commands, and is no proof that one is absent.
 */
public final class ShellWords {
  private static final int MAX_NESTING = 32;
  private static final Pattern SAFE = Pattern.compile("[\\w./:=@%+,-]+");
  private static final Pattern HERE_DOCUMENT =
      Pattern.compile("<<-?[ \t]*['\"\\\\]?([\\w.-]+)['\"]?");
  private static final Pattern REDIRECTION = Pattern.compile("(?:&>>?|[<>]+[&|]?)[ \t]*");

  private final String line;
  private final List<List<String>> commands = new ArrayList<>();
  private int at;

  private ShellWords(String line) {
    this.line = line;
  }

  /** Redirections are left out, and a here-document is the last word of its command. */
  public static List<List<String>> commands(String line) {
    var parser = new ShellWords(line);
    parser.new Level(0).readUntil('\0');
    return parser.commands;
  }

  /** A word that the shell takes as it is. */
  public static String quote(String word) {
    return SAFE.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  /** The whole line, or the inside of one substitution. */
  private final class Level {
    private final int depth;
    private final Map<String, List<String>> awaitedDocuments = new LinkedHashMap<>();
    private List<String> words = new ArrayList<>();
    private @Nullable StringBuilder word;
    private boolean isRedirectionTarget;

    Level(int depth) {
      this.depth = depth;
    }

    void readUntil(char closer) {
      while (at < line.length()) {
        char c = line.charAt(at++);
        if (c == closer) {
          break;
        }
        switch (c) {
          case ' ', '\t', '\r' -> endWord();
          case ';', '|', '(', ')' -> endCommand();
          case '\n' -> {
            endCommand();
            readDocuments();
          }
          case '&', '<', '>' -> readOperator();
          case '\'' -> word().append(readUpTo("'"));
          case '"' -> readQuoted();
          case '#' -> readHash();
          default -> readCharacter(c);
        }
      }
      endCommand();
    }

    private void readQuoted() {
      word();
      while (at < line.length()) {
        char c = line.charAt(at++);
        if (c == '"') {
          return;
        }
        readCharacter(c);
      }
    }

    private void readCharacter(char c) {
      if (c == '\\' && at < line.length()) {
        if (line.charAt(at++) != '\n') {
          word().append(line.charAt(at - 1));
        }
      } else if (depth < MAX_NESTING && (c == '`' || (c == '$' && line.startsWith("(", at)))) {
        at += c == '$' ? 1 : 0;
        new Level(depth + 1).readUntil(c == '$' ? ')' : '`');
        word().append("$(…)");
      } else {
        word().append(c);
      }
    }

    private void readHash() {
      if (word != null) {
        word.append('#');
      } else {
        int end = line.indexOf('\n', at);
        at = end < 0 ? line.length() : end;
      }
    }

    private void readOperator() {
      Matcher document = HERE_DOCUMENT.matcher(line).region(at - 1, line.length());
      Matcher redirection = REDIRECTION.matcher(line).region(at - 1, line.length());
      if (document.lookingAt()) {
        endWord();
        awaitedDocuments.put(requireNonNull(document.group(1)), words);
        at = document.end();
      } else if (redirection.lookingAt()) {
        if (word != null && word.chars().allMatch(Character::isDigit)) {
          word = null; // A file descriptor.
        }
        endWord();
        isRedirectionTarget = !requireNonNull(redirection.group()).startsWith("<<<");
        at = redirection.end();
      } else {
        endCommand();
      }
    }

    private void readDocuments() {
      awaitedDocuments.forEach((delimiter, command) -> {
        var document = new StringJoiner("\n");
        while (at < line.length()) {
          String next = readUpTo("\n");
          if (next.strip().equals(delimiter)) {
            break;
          }
          document.add(next);
        }
        command.add(document.toString());
      });
      awaitedDocuments.clear();
    }

    private String readUpTo(String end) {
      int found = line.indexOf(end, at);
      String text = line.substring(at, found < 0 ? line.length() : found);
      at = found < 0 ? line.length() : found + 1;
      return text;
    }

    private StringBuilder word() {
      if (word == null) {
        word = new StringBuilder();
      }
      return word;
    }

    private void endWord() {
      if (word != null) {
        if (!isRedirectionTarget) {
          words.add(word.toString());
        }
        isRedirectionTarget = false;
        word = null;
      }
    }

    private void endCommand() {
      endWord();
      isRedirectionTarget = false;
      if (!words.isEmpty()) {
        commands.add(words);
        words = new ArrayList<>();
      }
    }
  }
}
