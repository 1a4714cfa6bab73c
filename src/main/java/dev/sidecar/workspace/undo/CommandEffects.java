package dev.sidecar.workspace.undo;

import static java.util.stream.Collectors.joining;

import dev.sidecar.workspace.undo.FileState.Plain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a command did, as far as the snapshots around it can tell. */
final class CommandEffects {
  /** File times come from a clock that lags the system's by up to a tick. */
  private static final Duration CLOCK_LAG = Duration.ofMillis(50);

  private static final int NAMED = 10;

  private final Path root;
  private final Snapshot before;
  private final Snapshot after;
  private final List<Change> changes = new ArrayList<>();
  private final List<String> withoutCopy = new ArrayList<>();
  private final List<String> changedLater = new ArrayList<>();
  private @Nullable Set<Long> knownInodes;

  /** Files that changed at or after {@code end} are not the command's work. */
  CommandEffects(Path root, Snapshot before, Snapshot after, Instant end) {
    this.root = root;
    this.before = before;
    this.after = after;
    before
        .entries()
        .forEach((path, old) -> {
          if (!after.entries().containsKey(path)) {
            add(path, old.state(), Plain.ABSENT);
          }
        });
    after.entries().forEach((path, now) -> compare(path, before.entries().get(path), now, end));
  }

  /** None if HEAD moved: the files then belong with the new commit. */
  List<Change> changes() {
    return movedHead() ? List.of() : changes;
  }

  /** Every path that it changed, with its earlier state, whether or not that can be undone. */
  void forEachTouched(BiConsumer<String, FileState> listener) {
    changes.forEach(change -> listener.accept(change.path(), change.before()));
    for (String path : withoutCopy) {
      Snapshot.Entry old = before.entries().get(path);
      listener.accept(path, old == null ? Plain.ABSENT : old.state());
    }
  }

  List<Note> notes() {
    var notes = new ArrayList<Note>();
    if (movedHead()) {
      List<String> files = changes.stream().map(Change::path).toList();
      notes.add(
          new Note(
              "git's HEAD moved from %s to %s during a command. Undo does not move it back%s."
                  .formatted(
                      commit(before),
                      commit(after),
                      files.isEmpty()
                          ? ""
                          : ", and leaves what that command did to " + some(files)),
              !files.isEmpty()));
    }
    if (!withoutCopy.isEmpty()) {
      notes.add(
          new Note(
              "A command changed, or moved in, files of which there is no earlier copy (too large or ignored): %s."
                  .formatted(some(withoutCopy)),
              true));
    }
    if (!changedLater.isEmpty()) {
      notes.add(
          new Note(
              "Sidecar was ended during a command. These changed later, or at an unknown time, so the change counts as yours: %s."
                  .formatted(some(changedLater)),
              changedLater.stream().anyMatch(before.entries()::containsKey)));
    }
    return notes;
  }

  /** A few of the paths, for a sentence. */
  static String some(List<String> paths) {
    String first = paths.stream().sorted().limit(NAMED).collect(joining(", "));
    return paths.size() > NAMED ? first + " and " + (paths.size() - NAMED) + " more" : first;
  }

  private void compare(String path, Snapshot.@Nullable Entry old, Snapshot.Entry now, Instant end) {
    FileState was = old == null ? Plain.ABSENT : old.state();
    boolean same = now.state().equals(Plain.UNKEPT) ? now.equals(old) : now.state().equals(was);
    if (same) {
      return;
    }
    if (!now.stamp().changedBefore(end)) {
      changedLater.add(path);
    } else if (old == null && !now.state().equals(Plain.FOLDER) && wasMovedIn(path, now)) {
      withoutCopy.add(path);
    } else {
      add(path, was, now.state());
    }
  }

  private void add(String path, FileState was, FileState is) {
    if (was.equals(Plain.UNKEPT) || is.equals(Plain.UNKEPT)) {
      withoutCopy.add(path);
    } else {
      changes.add(new Change(path, was, is, true));
    }
  }

  /** An older file that came from where snapshots do not look. Removing it would lose it. */
  private boolean wasMovedIn(String path, Snapshot.Entry entry) {
    if (knownInodes == null) {
      knownInodes =
          before.entries().values().stream()
              .map(old -> old.stamp().inode())
              .collect(Collectors.toSet());
    }
    try {
      FileTime born =
          Files.readAttributes(
                  root.resolve(path), BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS)
              .creationTime();
      return born.toInstant().isBefore(before.taken().minus(CLOCK_LAG))
          && !knownInodes.contains(entry.stamp().inode());
    } catch (IOException _) {
      return false; // It is gone again.
    }
  }

  private boolean movedHead() {
    return !before.head().equals(after.head());
  }

  private static String commit(Snapshot snapshot) {
    return snapshot.head().isEmpty() ? "no commit" : snapshot.head().substring(0, 10);
  }
}
