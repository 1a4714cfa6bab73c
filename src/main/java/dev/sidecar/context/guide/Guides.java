package dev.sidecar.context.guide;

import dev.sidecar.base.Problem;
import dev.sidecar.config.Folders;
import dev.sidecar.workspace.RepositoryFiles;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * The instruction files of a repository. Each is read once between refreshes, so that a turn cannot
 * lift a rule by changing its file.
 */
public final class Guides {
  private final Folders folders;
  private final RepositoryFiles files;
  private final Map<Path, Optional<Guide>> byFolder = new ConcurrentHashMap<>();

  public Guides(Folders folders, Consumer<Problem> problems) {
    this.folders = folders;
    files = new RepositoryFiles(folders.repository(), problems);
  }

  public void refresh() {
    byFolder.clear();
  }

  /** Those that always apply: the workspace's, after any above it in the repository. */
  public List<Guide> standing() {
    return from(folders.workspace());
  }

  /** Those of every folder above a path, and its own if it is a folder. Outermost first. */
  public List<Guide> above(Path path) {
    Path folder = Files.isDirectory(path) ? path : path.getParent();
    return folder == null ? List.of() : from(folder);
  }

  /** A guide's file, as people and models see it. */
  public String name(Guide guide) {
    return folders.workspace().relativize(guide.file()).toString().replace(File.separatorChar, '/');
  }

  private List<Guide> from(Path folder) {
    return folders.fromRepositoryTo(folder).stream()
        .filter(each -> !each.endsWith(".sidecar"))
        .flatMap(each -> byFolder.computeIfAbsent(each, _ -> Guide.in(each, files)).stream())
        .toList();
  }
}
