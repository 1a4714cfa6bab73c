package dev.sidecar.workspace.analysis;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where a command runs.
 *
 * @param folders more than one where a {@code cd} may fail or be skipped; the likeliest is first
 * @param known false after a {@code cd} to a computed folder, when the folders are only guesses
 */
record Place(List<Path> folders, boolean known) {
  private static final int MOST_FOLDERS = 16;

  /** The paths that a word may name; none if it cannot be a path. */
  List<Path> resolve(String word) {
    try {
      return folders.stream().map(folder -> folder.resolve(Words.shown(word))).distinct().toList();
    } catch (InvalidPathException _) {
      return List.of();
    }
  }

  Place enter(String word) {
    List<Path> entered = resolve(word).stream().map(Path::normalize).toList();
    return Words.isKnown(word) && !entered.isEmpty()
        ? new Place(entered, known || word.startsWith("/"))
        : lost();
  }

  Place lost() {
    return new Place(folders, false);
  }

  Place or(Place other) {
    List<Path> both = Stream.concat(folders.stream(), other.folders.stream()).distinct().toList();
    return both.size() > MOST_FOLDERS ? lost() : new Place(both, known && other.known);
  }
}
