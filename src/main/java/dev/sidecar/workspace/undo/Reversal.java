package dev.sidecar.workspace.undo;

import static java.util.Objects.requireNonNull;

import dev.sidecar.base.AtomicFiles;
import dev.sidecar.workspace.Content;
import dev.sidecar.workspace.text.Merge;
import dev.sidecar.workspace.text.TextFile;
import dev.sidecar.workspace.undo.FileState.Plain;
import dev.sidecar.workspace.undo.UndoReport.Result;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reverses one pile of a journal, path by path. A path is reversed wholly or left as it is. */
final class Reversal {
  private final Path root;
  private final Blobs blobs;
  private final Journal journal;
  private final Journal.Pile pile;
  private final List<UndoReport.Item> items = new ArrayList<>();

  Reversal(Path root, Blobs blobs, Journal journal, Journal.Pile pile) {
    this.root = root;
    this.blobs = blobs;
    this.journal = journal;
    this.pile = pile;
  }

  List<UndoReport.Item> run(Map<String, List<Change>> changes) throws IOException {
    AtomicFiles.clearLeftovers(changes.keySet().stream().map(root::resolve));
    var reversals = new ArrayList<Change>();
    var done = new ArrayList<String>();
    changes.forEach((path, steps) -> {
      boolean byCommand = steps.stream().anyMatch(Change::byCommand);
      try {
        FileState current = current(path);
        FileState wanted = current;
        for (Change step : joined(made(steps, current)).reversed()) {
          wanted = reverse(step, wanted);
        }
        if (wanted.equals(current)) {
          done.add(path);
        } else {
          reversals.add(new Change(path, current, wanted, byCommand));
        }
      } catch (IOException e) {
        leave(path, e);
      }
    });
    journal.willReverse(pile, reversals);
    for (Change reversal : inSafeOrder(reversals)) {
      try {
        apply(reversal, requireNonNull(changes.get(reversal.path())).getFirst().before());
        done.add(reversal.path());
      } catch (IOException e) {
        leave(reversal.path(), e);
      }
    }
    journal.reversed(pile, done);
    return items;
  }

  private FileState current(String name) throws IOException {
    Path path = root.resolve(name);
    return Content.isReachable(path) ? blobs.captureWhole(path) : Plain.ABSENT;
  }

  /** A step is journaled before it is made. One that left the path as it was can be passed over. */
  private static List<Change> made(List<Change> steps, FileState current) {
    var made = new ArrayDeque<Change>();
    FileState afterwards = current;
    for (Change step : steps.reversed()) {
      if (!step.before().equals(afterwards)) {
        made.push(step);
      }
      afterwards = step.before();
    }
    return List.copyOf(made);
  }

  /** Steps with no one else's edit between them count as one, which overlaps less. */
  private static List<Change> joined(List<Change> steps) {
    var joined = new ArrayList<Change>();
    for (Change step : steps) {
      boolean follows = !joined.isEmpty() && joined.getLast().after().holdsSameAs(step.before());
      boolean sameMode =
          follows
              && (joined.getLast().after().equals(step.before())
                  || joined.getLast().before().equals(Plain.ABSENT));
      joined.add(
          sameMode
              ? new Change(
                  step.path(), joined.removeLast().before(), step.after(), step.byCommand())
              : step);
    }
    return joined;
  }

  private FileState reverse(Change step, FileState current) throws IOException {
    if (current instanceof FileState.Content now
        && step.before() instanceof FileState.Content before
        && step.after() instanceof FileState.Content after) {
      return new FileState.Content(
          reverseContent(before.hash(), after.hash(), now.hash()),
          now.mode().equals(after.mode()) ? before.mode() : now.mode());
    }
    if (current.holdsSameAs(step.before()) || step.before().equals(step.after())) {
      return current;
    }
    // A file and a folder cannot change places in one step, so a crash can leave neither.
    boolean halfSwapped =
        current.equals(Plain.ABSENT)
            && (step.before().equals(Plain.FOLDER) || step.after().equals(Plain.FOLDER));
    if (halfSwapped || current.holdsSameAs(step.after())) {
      return step.before();
    }
    throw new IOException(
        current.equals(Plain.ABSENT) ? "it was deleted since" : "it was changed since");
  }

  private String reverseContent(String before, String after, String now) throws IOException {
    if (now.equals(after)) {
      return before;
    }
    if (now.equals(before) || before.equals(after)) {
      return now;
    }
    if (Stream.of(before, after, now).anyMatch(blobs::isLarge)) {
      throw new IOException("it is too large to merge, and was changed since");
    }
    byte[] present = blobs.get(now);
    String obstacle =
        TextFile.decode(present).isBinary()
            ? "it is binary, and was changed since"
            : "a later edit overlaps the change";
    return blobs.put(
        Merge.ofFiles(blobs.get(after), present, blobs.get(before))
            .orElseThrow(() -> new IOException(obstacle)));
  }

  /** Removals go first, children before their folder; then the rest, folders before children. */
  private static List<Change> inSafeOrder(List<Change> reversals) {
    List<Change> sorted = reversals.stream().sorted(Comparator.comparing(Change::path)).toList();
    Predicate<Change> removes = change -> change.after().equals(Plain.ABSENT);
    return Stream.concat(
            sorted.reversed().stream().filter(removes), sorted.stream().filter(removes.negate()))
        .toList();
  }

  private void apply(Change reversal, FileState original) throws IOException {
    Path path = root.resolve(reversal.path());
    if (!Content.isReachable(path) || !blobs.captureWhole(path).equals(reversal.before())) {
      throw new IOException("it, or its folder, was changed since");
    }
    try {
      blobs.open(reversal.after()).putAt(path);
    } catch (DirectoryNotEmptyException e) {
      if (reversal.after().equals(Plain.ABSENT)) {
        return; // What is left in the folder is not the agent's, or is reported on its own.
      }
      throw new IOException("a folder with other files is in its place", e);
    }
    if (!blobs.captureWhole(path).holdsSameAs(reversal.after())) {
      throw new IOException("it did not keep what was written");
    }
    boolean removed = reversal.after().equals(Plain.ABSENT);
    boolean exact = reversal.after().holdsSameAs(original);
    boolean isFolder = (removed ? reversal.before() : reversal.after()).equals(Plain.FOLDER);
    items.add(
        new UndoReport.Item(
            reversal.path() + (isFolder ? "/" : ""),
            removed ? Result.REMOVED : exact ? Result.RESTORED : Result.MERGED,
            reversal.byCommand(),
            ""));
  }

  private void leave(String path, IOException cause) {
    String reason =
        cause instanceof AccessDeniedException
            ? "permission denied"
            : String.valueOf(cause.getMessage());
    items.add(new UndoReport.Item(path, Result.LEFT, false, reason));
  }
}
