package dev.sidecar.workspace.undo;

import dev.sidecar.workspace.Content;
import dev.sidecar.workspace.FileTree;
import dev.sidecar.workspace.Workspace;
import dev.sidecar.workspace.shell.Git;
import dev.sidecar.workspace.text.TextFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Takes the snapshots before and after one command. Both walks use the ignore rules of the first,
 * so that a command which edits them does not seem to create or delete the files that they hide.
 */
final class TreeScanner {
  /**
   * A file changed this shortly before a snapshot could change again within the same clock tick.
   */
  private static final Duration COARSEST_TICK = Duration.ofSeconds(2);

  private final Workspace workspace;
  private final Git git;
  private final Blobs blobs;
  private final Limits limits;
  private final FileTree tree;

  /** A tree that is past the limits. */
  static final class TooLarge extends IOException {
    TooLarge(String message) {
      super(message);
    }
  }

  TreeScanner(Workspace workspace, Git git, Blobs blobs, Limits limits) {
    this.workspace = workspace;
    this.git = git;
    this.blobs = blobs;
    this.limits = limits;
    tree = FileTree.versionable(workspace);
  }

  /** The whole tree. Files that are as {@code earlier} saw them are not read. */
  Snapshot scan(Snapshot earlier) throws IOException {
    Instant now = Instant.now();
    return snapshot(now, list(), earlier);
  }

  /**
   * The tree after a command, and whatever became of each path of {@code before}.
   *
   * @param withNew whether to look for new paths too
   */
  Snapshot rescan(Snapshot before, boolean withNew) throws IOException {
    Instant now = Instant.now();
    Map<String, Path> paths = withNew ? list() : new HashMap<>();
    for (String known : before.entries().keySet()) {
      // A walk also misses a file whose folder has become a dependency folder.
      if (!paths.containsKey(known) && Content.isReachable(workspace.root().resolve(known))) {
        paths.put(known, workspace.root().resolve(known));
      }
    }
    return snapshot(now, paths, before);
  }

  /** The memory database is live: putting back an old copy would corrupt it. */
  static boolean isLive(String path) {
    return path.startsWith(".sidecar/db.sqlite");
  }

  boolean fitsLimits() {
    try {
      var _ = list();
      return true;
    } catch (TooLarge _) {
      return false;
    }
  }

  private Map<String, Path> list() throws TooLarge {
    var paths = new HashMap<String, Path>();
    long bytes = 0;
    for (var entries = tree.walk(workspace.root()).iterator(); entries.hasNext(); ) {
      FileTree.Entry entry = entries.next();
      if (entry.attributes().isOther() || isLive(entry.shown())) {
        continue;
      }
      paths.put(entry.shown(), entry.path());
      long size = entry.attributes().size();
      bytes += entry.attributes().isRegularFile() && size <= TextFile.MAX_BYTES ? size : 0;
      if (paths.size() > limits.paths() || bytes > limits.snapshotBytes()) {
        throw new TooLarge(
            "the project has over %d files and folders, or %d MiB, that git does not ignore"
                .formatted(limits.paths(), limits.snapshotBytes() >> 20));
      }
    }
    return paths;
  }

  private Snapshot snapshot(Instant now, Map<String, Path> paths, Snapshot earlier)
      throws IOException {
    Instant settled = earlier.taken().minus(COARSEST_TICK);
    var entries = HashMap.<String, Snapshot.Entry>newHashMap(paths.size());
    for (var path : paths.entrySet()) {
      Snapshot.Stamp stamp;
      try {
        stamp = Snapshot.Stamp.of(path.getValue());
      } catch (IOException _) {
        continue; // It is gone, or out of reach.
      }
      Snapshot.Entry entry = earlier.entries().get(path.getKey());
      if (entry == null || !entry.stamp().equals(stamp) || !stamp.changedBefore(settled)) {
        entry = new Snapshot.Entry(stamp, blobs.capture(path.getValue()));
      }
      entries.put(path.getKey(), entry);
    }
    String head = git.ask(List.of("rev-parse", "--verify", "--quiet", "HEAD")).orElse("").strip();
    return new Snapshot(now, head, ProcessHandle.current().pid(), entries);
  }
}
