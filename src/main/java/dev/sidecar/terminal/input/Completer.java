package dev.sidecar.terminal.input;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Suggests what may come next: a slash command, its argument, or a file after {@code @}. */
public final class Completer {
  private static final int MOST = 50;
  private static final Pattern COMMAND = Pattern.compile("/[\\w:-]*");
  private static final Pattern ARGUMENT = Pattern.compile("/[\\w:-]+ \\S+");

  /** A slash command, as far as completion cares. */
  public record Entry(String name, String usage, String description, List<String> arguments) {}

  /**
   * One completion.
   *
   * @param start where the text that it replaces begins
   * @param runs whether Enter may send the message as soon as this is filled in
   */
  record Suggestion(int start, String text, String label, String description, boolean runs) {}

  private record Ranked(String path, int rank) {}

  private final List<Entry> commands;
  private final Supplier<List<String>> listFiles;
  private Optional<CompletableFuture<List<String>>> files = Optional.empty();

  public Completer(List<Entry> commands, Supplier<List<String>> listFiles) {
    this.commands = commands;
    this.listFiles = listFiles;
  }

  /** Empty while the files are still being listed, which happens off the caller's thread. */
  Optional<List<Suggestion>> suggest(String beforeCursor) {
    int start = Math.max(beforeCursor.lastIndexOf(' '), beforeCursor.lastIndexOf('\n')) + 1;
    String word = beforeCursor.substring(start).toLowerCase(Locale.ROOT);
    if (word.startsWith("@")) {
      return knownFiles().map(paths -> files(paths, word.substring(1), start));
    }
    if (COMMAND.matcher(beforeCursor).matches()) {
      return Optional.of(commands(word.substring(1)));
    }
    boolean argument = ARGUMENT.matcher(beforeCursor + "_").matches();
    return Optional.of(
        argument ? arguments(beforeCursor.substring(1, start - 1), word, start) : List.of());
  }

  /** The project may have changed. */
  public void forgetFiles() {
    files = Optional.empty();
  }

  private Optional<List<String>> knownFiles() {
    if (files.isEmpty()) {
      files =
          Optional.of(
              CompletableFuture.supplyAsync(listFiles, Thread::startVirtualThread)
                  .exceptionally(_ -> List.of()));
    }
    return files.filter(Future::isDone).map(CompletableFuture::join);
  }

  private List<Suggestion> commands(String typed) {
    return commands.stream()
        .filter(command -> command.name().startsWith(typed))
        .sorted(Comparator.comparing(command -> !command.name().equals(typed)))
        .map(command ->
            new Suggestion(
                0,
                "/" + command.name() + " ",
                "/" + command.name(),
                command.description(),
                command.usage().isEmpty() || command.usage().startsWith("[")))
        .toList();
  }

  private List<Suggestion> arguments(String name, String typed, int start) {
    return commands.stream()
        .filter(command -> command.name().equals(name))
        .flatMap(command -> command.arguments().stream())
        .filter(argument -> argument.startsWith(typed))
        .map(argument -> new Suggestion(start, argument + " ", argument, "", false))
        .toList();
  }

  private static List<Suggestion> files(List<String> paths, String typed, int start) {
    return paths.stream()
        .map(path -> new Ranked(path, rank(path.toLowerCase(Locale.ROOT), typed)))
        .filter(ranked -> ranked.rank() >= 0)
        .sorted(
            Comparator.comparingInt(Ranked::rank)
                .thenComparingInt(ranked -> ranked.path().length()))
        .limit(MOST)
        .map(Ranked::path)
        .map(path ->
            new Suggestion(
                start,
                (path.contains(" ") ? "@\"" + path + "\" " : "@" + path + " "),
                path,
                "",
                false))
        .toList();
  }

  /** Lower is better; negative is no match. */
  private static int rank(String path, String typed) {
    if (path.startsWith(typed) || path.startsWith(typed, path.lastIndexOf('/') + 1)) {
      return 0;
    }
    if (path.contains(typed)) {
      return 1;
    }
    int found = -1;
    for (int i = 0; i < typed.length(); i++) {
      found = path.indexOf(typed.charAt(i), found + 1);
      if (found < 0) {
        return -1;
      }
    }
    return 2;
  }
}
