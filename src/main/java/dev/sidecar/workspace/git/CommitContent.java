package dev.sidecar.workspace.git;

import dev.sidecar.workspace.shell.Git;
import dev.sidecar.workspace.text.TextFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The files that the next commit would add or change. Any failure of git is an exception. */
public final class CommitContent {
  private final Git git;
  private final List<String> gitOptions;
  private final Map<String, Held> files = new TreeMap<>();

  /**
   * One file of the commit.
   *
   * @param path from the repository's root
   * @param onlyInIndex whether the working tree has another version than the one to be committed
   */
  record Held(String path, boolean isNew, boolean ignored, boolean onlyInIndex) {}

  /** What a {@code git add} or {@code git commit -a} in {@code folder} is about to stage. */
  public record Staging(Path folder, List<String> pathspecs, boolean untracked, boolean ignored) {}

  private CommitContent(Git git, List<String> gitOptions) {
    this.git = git;
    this.gitOptions = gitOptions;
  }

  /** What is staged now, and what {@code stagings} will add to it. */
  public static CommitContent of(Git inside, List<Staging> stagings) throws IOException {
    Path top =
        inside
            .line("rev-parse", "--show-toplevel")
            .map(Path::of)
            .orElseThrow(() -> new IOException("git finds no repository in " + inside.folder()));
    var content = new CommitContent(new Git(inside.environment(), top), List.of());
    content.readIndex();
    content.stage(stagings);
    return content;
  }

  /** The first commit of a repository that {@code git init} has yet to make. */
  public static CommitContent first(Git top, List<Staging> stagings) throws IOException {
    Path scratch = Files.createTempDirectory("sidecar-git-");
    try {
      var _ = top.line("init", "--quiet", "--bare", "--template=", scratch.toString());
      var content =
          new CommitContent(top, List.of("--git-dir=" + scratch, "--work-tree=" + top.folder()));
      content.stage(stagings);
      return content;
    } finally {
      try (Stream<Path> paths = Files.walk(scratch)) {
        paths.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
      }
    }
  }

  public int count() {
    return files.size();
  }

  Collection<Held> files() {
    return files.values();
  }

  Path location(String path) {
    return git.folder().resolve(path);
  }

  long size(Held file) throws IOException {
    if (file.onlyInIndex()) {
      return Long.parseLong(blob("-s", file).strip());
    }
    return isRegular(file) ? Files.size(location(file.path())) : 0;
  }

  String text(Held file) throws IOException {
    if (file.onlyInIndex()) {
      return blob("blob", file);
    }
    return isRegular(file) ? TextFile.decode(Files.readAllBytes(location(file.path()))).text() : "";
  }

  String committedText(Held file) {
    return git.ask(List.of("cat-file", "blob", "HEAD:" + file.path())).orElse("");
  }

  /** The untracked files and folders that git ignores. */
  List<String> ignoredPaths() throws IOException {
    return gitOptions.isEmpty()
        ? names(git, "ls-files -z --others --ignored --exclude-standard --directory", List.of())
        : List.of();
  }

  private void readIndex() throws IOException {
    String staged = "diff --cached --name-only -z --ignore-submodules --find-renames=100% ";
    var edited = Set.copyOf(names(git, "diff --name-only -z --ignore-submodules", List.of()));
    var ignored =
        Set.copyOf(names(git, "ls-files -z --cached --ignored --exclude-standard", List.of()));
    for (String path : names(git, staged + "--diff-filter=MT", List.of())) {
      files.put(path, new Held(path, false, false, edited.contains(path)));
    }
    for (String path : names(git, staged + "--diff-filter=A", List.of())) {
      files.put(path, new Held(path, true, ignored.contains(path), edited.contains(path)));
    }
  }

  private void stage(List<Staging> stagings) throws IOException {
    for (Staging staging : stagings) {
      if (Files.isDirectory(staging.folder())
          && staging.folder().toRealPath().startsWith(git.folder().toRealPath())) {
        for (String path : listed(staging, "--modified")) {
          Held staged = files.getOrDefault(path, new Held(path, false, false, false));
          files.put(path, new Held(path, staged.isNew(), staged.ignored(), false));
        }
        if (staging.untracked()) {
          listed(staging, "--others --exclude-standard")
              .forEach(path -> files.put(path, new Held(path, true, false, false)));
        }
        if (staging.ignored()) {
          listed(staging, "--others --ignored --exclude-standard")
              .forEach(path -> files.put(path, new Held(path, true, true, false)));
        }
      }
    }
    // What is left of these is a deletion.
    files
        .values()
        .removeIf(file ->
            !file.onlyInIndex()
                && Files.notExists(location(file.path()), LinkOption.NOFOLLOW_LINKS));
  }

  private List<String> listed(Staging staging, String kind) throws IOException {
    return names(
        new Git(git.environment(), staging.folder()),
        "ls-files -z --full-name " + kind,
        staging.pathspecs());
  }

  private List<String> names(Git in, String query, List<String> pathspecs) throws IOException {
    List<String> words =
        Stream.of(gitOptions, List.of(query.split(" ")), List.of("--"), pathspecs)
            .flatMap(List::stream)
            .toList();
    return in.names(words).orElseThrow(() -> new IOException("git " + query + " failed"));
  }

  private String blob(String what, Held file) throws IOException {
    return git.ask(List.of("cat-file", what, ":0:" + file.path()))
        .orElseThrow(() -> new IOException("git cannot read the staged " + file.path()));
  }

  private boolean isRegular(Held file) {
    return Files.isRegularFile(location(file.path()), LinkOption.NOFOLLOW_LINKS);
  }
}
