package dev.sidecar.workspace.shadow;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.sidecar.base.Environment;
import dev.sidecar.base.FileLocks;
import dev.sidecar.base.UserException;
import dev.sidecar.config.Folders;
import dev.sidecar.config.Origin;
import dev.sidecar.workspace.Content;
import dev.sidecar.workspace.undo.History;
import dev.sidecar.workspace.undo.TreeChange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A copy of the project, outside it, in which an agent works. All of it is on disk, so its changes
 * outlive a crash, and any thread or process may use it. Paths are relative to the workspace.
 */
public final class Shadow {
  /** The one undo history that is kept inside a shadow, whichever conversation works there. */
  public static final String HISTORY = "shadow";

  private final Shadows shadows;
  private final Path folder;
  private final ShadowRecord stored;

  @FunctionalInterface
  private interface Work<T> {
    T with(Baseline baseline) throws IOException;
  }

  Shadow(Shadows shadows, Path folder) {
    this.shadows = shadows;
    this.folder = folder;
    stored = new ShadowRecord(folder);
  }

  public String id() {
    return String.valueOf(folder.getFileName());
  }

  /** What it was made for, in a line. */
  public String label() {
    return stored.label();
  }

  public Instant created() {
    return stored.created();
  }

  /** The conversation whose turns it holds; empty if it belongs to an agent of its own. */
  public String conversation() {
    return stored.conversation();
  }

  /** Whether its changes can be accepted only all together, as in audit mode. */
  public boolean isAllOrNothing() {
    return stored.isAllOrNothing();
  }

  public void setAllOrNothing(boolean allOrNothing) {
    stored.setAllOrNothing(allOrNothing);
  }

  /** The shadow's counterpart of the workspace. */
  public Path root() {
    return folders().workspace();
  }

  /** The folders for whatever works inside it. */
  public Folders folders() {
    return Folders.ofShadow(origin(), folder.resolve("state"));
  }

  /** The variables and the folder for whatever works inside it. */
  public Environment environment() {
    return ShadowEnvironment.of(origin(), shadows.environment());
  }

  /** False once it is discarded or swept. */
  public boolean exists() {
    return Files.isDirectory(folder);
  }

  /** By path. It looks at every file, so keep the answer for as long as it serves. */
  public List<PendingChange> changes() {
    return exists() ? locked(this::changes) : List.of();
  }

  /** The changes to these files and folders; all if there are none. */
  public List<PendingChange> changes(List<String> paths) {
    List<PendingChange> all = changes();
    List<String> names = paths.stream().map(path -> Path.of(path).normalize().toString()).toList();
    for (String name : names) {
      if (!name.isEmpty() && all.stream().noneMatch(change -> change.isNamedBy(name))) {
        throw new UserException(
            "No change to %s is pending in the shadow %s.".formatted(name, id()));
      }
    }
    return all.stream()
        .filter(change -> names.isEmpty() || names.stream().anyMatch(change::isNamedBy))
        .toList();
  }

  /** All the changes, as a unified diff. */
  public String diff() {
    return changes().stream().map(PendingChange::diff).collect(joining());
  }

  /** The subjects of the commits that were made in it, oldest first. */
  public List<String> commits() {
    return exists() ? held().subjects() : List.of();
  }

  /** Whether a change or a commit waits for review. */
  public boolean hasPending() {
    return !changes().isEmpty() || !commits().isEmpty();
  }

  /** The paths that were rejected since the last call, of which the agent has not heard. */
  public List<String> takeRejections() {
    return stored.takeRejections();
  }

  public Settlement acceptAll() {
    return accept(changes());
  }

  /**
   * Merges changes into the user's files exactly as they were listed, so that an undo takes them
   * back. One that conflicts stays pending.
   */
  public Settlement accept(List<PendingChange> changes) {
    shadows.environment().requirePerson("accept changes");
    return exists()
        ? locked(baseline -> accept(changes, baseline))
        : new Settlement(true, List.of(), Map.of(), List.of());
  }

  /**
   * Accepts one of {@link PendingChange#hunks}, counted from 0. List the changes again afterwards.
   */
  public Settlement acceptHunk(PendingChange change, int hunk) {
    return accept(List.of(change.only(hunk)));
  }

  public Settlement rejectAll() {
    return reject(changes());
  }

  /** Takes changes out of the shadow. The user's files are not touched. */
  public Settlement reject(List<PendingChange> changes) {
    return takeOut(changes, changes.stream().map(PendingChange::reversed).toList());
  }

  /**
   * Rejects one of {@link PendingChange#hunks}, counted from 0. List the changes again afterwards.
   */
  public Settlement rejectHunk(PendingChange change, int hunk) {
    return takeOut(List.of(change.only(hunk)), List.of(change.without(hunk)));
  }

  /**
   * Makes another shadow's pending changes a part of what this one starts from, so that they are
   * not pending here too. Gives the files that could not be merged.
   */
  public Set<String> buildOn(Shadow earlier) {
    List<PendingChange> changes = earlier.changes();
    return locked(baseline -> {
      Origin origin = origin();
      var landing = new Landing(root(), changes);
      landing.apply(_ -> {}, _ -> false);
      for (PendingChange change : landing.mergeable()) {
        for (PendingChange step : change.steps()) {
          baseline.put(name(origin, step), Content.whole(root().resolve(step.path())));
        }
      }
      baseline.save();
      return landing.conflicts().keySet();
    });
  }

  /** Brings in what the user has changed since, except in files that have a pending change. */
  public void refresh() {
    locked(baseline -> {
      Origin origin = origin();
      mirror(
          baseline,
          changes(baseline).stream()
              .flatMap(change -> change.steps().stream())
              .map(step -> name(origin, step))
              .collect(toSet()));
      return this;
    });
  }

  /** Keeps it from being swept while this process lives. A new shadow is held. */
  public void hold() {
    stored.setOwner(Optional.of(ProcessHandle.current()));
  }

  /** Lets it be swept once nothing in it is pending. */
  public void release() {
    if (exists()) {
      stored.setOwner(Optional.empty());
    }
  }

  /** Whether a running Sidecar holds it. */
  public boolean isHeld() {
    return stored.hasLiveOwner();
  }

  /** Deletes it, with whatever is pending. */
  public void discard() {
    shadows.remove(folder);
  }

  boolean isComplete() {
    return Files.exists(folder.resolve("baseline"));
  }

  /** It then counts as half made: never listed, and swept once its owner is gone. */
  void forgetBaseline() throws IOException {
    Files.delete(folder.resolve("baseline"));
  }

  /** Fills a new shadow. */
  void populate() {
    locked(baseline -> {
      mirror(baseline, Set.of());
      return this;
    });
  }

  private List<PendingChange> changes(Baseline baseline) throws IOException {
    Origin origin = origin();
    if (!Files.isDirectory(origin.copy())) {
      // That must not read as the deletion of them all.
      throw new IOException("its files are gone");
    }
    // What an unfinished refresh left half copied is not the agent's work.
    Optional<Set<String>> unfinished = stored.mirroring();
    if (unfinished.isPresent()) {
      mirror(baseline, unfinished.get());
    }
    var history = new History(folders(), shadows.environment(), HISTORY);
    Set<String> written =
        history.changesSince(0).stream()
            .filter(change -> !change.byCommand())
            .map(TreeChange::path)
            .collect(toSet());
    return new Differences(folders(), origin, baseline).find(written);
  }

  private Settlement accept(List<PendingChange> changes, Baseline baseline) throws IOException {
    Origin origin = origin();
    List<PendingChange> pending = changes(baseline);
    boolean whole = Set.copyOf(changes).containsAll(pending);
    if (isAllOrNothing() && !whole) {
      throw new UserException(
          "Audit mode applies all or nothing. Reject what you do not want, then accept the rest.");
    }
    Landing landing;
    try (var _ = shadows.history().exclusively()) {
      landing = new Landing(origin.folders().workspace(), changes);
      if (isAllOrNothing() && !landing.conflicts().isEmpty()) {
        return new Settlement(
            true,
            List.of(),
            landing.conflicts(),
            List.of("Nothing was applied: audit mode applies all or nothing."));
      }
      landing.apply(
          shadows.history()::willPut,
          real -> Files.isDirectory(origin.twin(real), LinkOption.NOFOLLOW_LINKS));
    }
    // After a crash before this is saved, the changes are pending still, and merge as already made.
    for (PendingChange change : landing.mergeable()) {
      for (PendingChange step : change.steps()) {
        baseline.put(name(origin, step), step.after());
      }
    }
    baseline.save();
    List<String> notes =
        whole && landing.conflicts().isEmpty() ? held().settle(shadows.landsCommits()) : List.of();
    return new Settlement(true, landing.mergeable(), landing.conflicts(), notes);
  }

  private Settlement takeOut(List<PendingChange> changes, List<PendingChange> reversals) {
    shadows.environment().requirePerson("reject changes");
    if (!exists()) {
      return new Settlement(false, List.of(), Map.of(), List.of());
    }
    return locked(baseline -> {
      stored.noteRejection(changes.stream().map(PendingChange::path).toList());
      Origin origin = origin();
      var ordinary = new ArrayList<PendingChange>();
      for (PendingChange reversal : reversals) {
        if (reversal.before().equals(Content.Plain.OPAQUE)
            || reversal.after().equals(Content.Plain.OPAQUE)
            || reversal.after() instanceof Content.Large) {
          // With no copy to put back, the file leaves the shadow until the next refresh.
          baseline.entries().remove(name(origin, reversal));
          baseline.save();
          Path file = root().resolve(reversal.path());
          var _ = Content.isReachable(file) && file.toFile().delete();
        } else {
          ordinary.add(reversal);
        }
      }
      var landing = new Landing(root(), ordinary);
      if (!landing.conflicts().isEmpty()) {
        throw new UserException(
            "Nothing was rejected: another change is in the way of %s. List the changes again, and reject those together."
                .formatted(String.join(", ", landing.conflicts().keySet())));
      }
      landing.apply(
          _ -> {}, twin -> Files.isDirectory(origin.top().resolve(origin.copy().relativize(twin))));
      return new Settlement(
          false,
          changes,
          Map.of(),
          changes(baseline).isEmpty() ? held().settle(shadows.landsCommits()) : List.of());
    });
  }

  private void mirror(Baseline baseline, Set<String> pending) throws IOException {
    new Mirror(origin(), stored, baseline, shadows.environment(), pending).run(shadows::canProtect);
  }

  private static String name(Origin origin, PendingChange step) {
    return origin
        .top()
        .relativize(origin.folders().workspace().resolve(step.path()).normalize())
        .toString();
  }

  private HeldCommits held() {
    return new HeldCommits(origin(), shadows.environment(), stored);
  }

  private Origin origin() {
    return stored.origin(shadows.folders());
  }

  private <T> T locked(Work<T> work) {
    try {
      return FileLocks.holding(
          folder.resolve("baseline"),
          () -> {
            try (var baseline = new Baseline(folder)) {
              return work.with(baseline);
            }
          });
    } catch (IOException e) {
      throw new UserException(
          "Cannot go on with the shadow %s (%s). Check the space and permissions in %s, or delete that folder to give it up."
              .formatted(id(), e.getMessage(), folder),
          e);
    }
  }
}
