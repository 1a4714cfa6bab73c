package dev.sidecar.workspace.undo;

import dev.sidecar.workspace.FileTree;
import dev.sidecar.workspace.Workspace;
import dev.sidecar.workspace.text.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells, before a command deletes something, whether an undo could bring it back. */
public record Coverage(Workspace workspace, History history) {
  private static final Pattern DISPOSABLE =
      Pattern.compile("__pycache__|\\.(?:pytest|mypy|ruff)_cache|\\.DS_Store|.*\\.py[co]");

  /** What no snapshot holds at or under a path of the workspace, caches aside. */
  public List<String> unrecorded(Path path) throws IOException {
    var tree = FileTree.versionable(workspace);
    if (Stream.of(workspace.show(path).split("/")).anyMatch(DISPOSABLE.asMatchPredicate())) {
      return List.of();
    }
    if (tree.neverReaches(path)) {
      return List.of(workspace.show(path));
    }
    var missed = new ArrayList<String>();
    var pending = new ArrayDeque<>(List.of(path));
    while (!pending.isEmpty()) {
      Path next = pending.pop();
      if (isDisposable(next)) {
        continue;
      }
      if ((!next.equals(path) && tree.skips(next)) || isLeftOut(next)) {
        missed.add(workspace.show(next));
      } else if (Files.isDirectory(next, LinkOption.NOFOLLOW_LINKS)) {
        tree.list(next).forEach(entry -> pending.add(entry.path()));
      }
    }
    return List.copyOf(missed);
  }

  /** False where the project is past the limits of a snapshot. */
  public boolean isAvailable() throws IOException {
    return history.canRecordCommands();
  }

  private boolean isLeftOut(Path path) throws IOException {
    return Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)
        && (Files.size(path) > TextFile.MAX_BYTES
            || !Files.isReadable(path)
            || TreeScanner.isLive(workspace.show(path)));
  }

  private static boolean isDisposable(Path path) {
    return DISPOSABLE.matcher(String.valueOf(path.getFileName())).matches();
  }
}
