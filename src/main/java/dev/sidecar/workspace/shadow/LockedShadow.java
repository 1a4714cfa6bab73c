package dev.sidecar.workspace.shadow;

import static java.util.stream.Collectors.toSet;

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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Moves changes between a shadow and the project, while the shadow's lock is held. */
record LockedShadow(
    Shadows shadows, ShadowRecord stored, Origin origin, Folders folders, Baseline baseline) {
  List<PendingChange> changes() throws IOException {
    if (!Files.isDirectory(origin.copy())) {
      // That must not read as the deletion of them all.
      throw new IOException("its files are gone");
    }
    // What an unfinished refresh left half copied is not the agent's work.
    Optional<Set<String>> unfinished = stored.mirroring();
    if (unfinished.isPresent()) {
      mirror(unfinished.get());
    }
    var history = new History(folders, shadows.environment(), Shadow.HISTORY);
    Set<String> written =
        history.changesSince(0).stream()
            .filter(change -> !change.byCommand())
            .map(TreeChange::path)
            .collect(toSet());
    return new Differences(folders, origin, baseline).find(written);
  }

  Settlement accept(List<PendingChange> changes) throws IOException {
    List<PendingChange> pending = changes();
    boolean whole = Set.copyOf(changes).containsAll(pending);
    if (stored.isAllOrNothing() && !whole) {
      throw new UserException(
          "Audit mode applies all or nothing. Reject what you do not want, then accept the rest.");
    }
    Landing landing;
    try (var _ = shadows.history().exclusively()) {
      landing = new Landing(origin.folders().workspace(), changes);
      if (stored.isAllOrNothing() && !landing.conflicts().isEmpty()) {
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
        baseline.put(name(step), step.after());
      }
    }
    baseline.save();
    List<String> notes = whole && landing.conflicts().isEmpty() ? settleCommits() : List.of();
    return new Settlement(true, landing.mergeable(), landing.conflicts(), notes);
  }

  Settlement takeOut(List<PendingChange> changes, List<PendingChange> reversals)
      throws IOException {
    stored.noteRejection(changes.stream().map(PendingChange::path).toList());
    var ordinary = new ArrayList<PendingChange>();
    for (PendingChange reversal : reversals) {
      if (reversal.before().equals(Content.Plain.OPAQUE)
          || reversal.after().equals(Content.Plain.OPAQUE)
          || reversal.after() instanceof Content.Large) {
        // With no copy to put back, the file leaves the shadow until the next refresh.
        baseline.entries().remove(name(reversal));
        baseline.save();
        Path file = folders.workspace().resolve(reversal.path());
        var _ = Content.isReachable(file) && file.toFile().delete();
      } else {
        ordinary.add(reversal);
      }
    }
    var landing = new Landing(folders.workspace(), ordinary);
    if (!landing.conflicts().isEmpty()) {
      throw new UserException(
          "Nothing was rejected: another change is in the way of %s. List the changes again, and reject those together."
              .formatted(String.join(", ", landing.conflicts().keySet())));
    }
    landing.apply(
        _ -> {}, twin -> Files.isDirectory(origin.top().resolve(origin.copy().relativize(twin))));
    return new Settlement(
        false, changes, Map.of(), changes().isEmpty() ? settleCommits() : List.of());
  }

  Set<String> buildOn(List<PendingChange> changes) throws IOException {
    var landing = new Landing(folders.workspace(), changes);
    landing.apply(_ -> {}, _ -> false);
    for (PendingChange change : landing.mergeable()) {
      for (PendingChange step : change.steps()) {
        baseline.put(name(step), Content.whole(folders.workspace().resolve(step.path())));
      }
    }
    baseline.save();
    return landing.conflicts().keySet();
  }

  void refresh() throws IOException {
    mirror(
        changes().stream()
            .flatMap(change -> change.steps().stream())
            .map(step -> name(step))
            .collect(toSet()));
  }

  void mirror(Set<String> pending) throws IOException {
    new Mirror(origin, stored, baseline, shadows.environment(), pending).run(shadows::canProtect);
  }

  private String name(PendingChange step) {
    return origin
        .top()
        .relativize(origin.folders().workspace().resolve(step.path()).normalize())
        .toString();
  }

  private List<String> settleCommits() {
    return new HeldCommits(origin, shadows.environment(), stored).settle(shadows.landsCommits());
  }
}
