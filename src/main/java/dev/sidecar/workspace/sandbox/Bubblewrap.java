package dev.sidecar.workspace.sandbox;

import static java.util.stream.Collectors.joining;

import dev.sidecar.base.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Linux. Processes stay in the host's namespace, so that a later command can see and stop an
 * earlier one's background job; a user namespace of their own keeps them from reading other
 * processes' memory and variables.
 */
record Bubblewrap(Path program, Environment environment) implements Confiner {
  private static final Path TMP = Path.of("/tmp");
  private static final Pattern IN_TMP =
      Pattern.compile("(?<![\\w./-])/tmp/(?!ssh-|tmux-|sidecar-shell-)\\w[\\w.+@-]*");
  private static final long LARGEST_COPY = 16 << 20;

  @Override
  public List<String> trial() {
    return Stream.concat(base().stream(), Stream.of("/bin/sh", "-c", ":")).toList();
  }

  @Override
  public List<String> prefix(
      List<Mount> mounts, boolean network, String command, Path where, Path scratch)
      throws IOException {
    var words = new ArrayList<>(base());
    if (!network) {
      words.add("--unshare-net");
    }
    Path tmp = Files.createDirectories(scratch.resolve("tmp"));
    bind(words, "--bind", tmp, TMP);
    bind(words, "--bind", tmp, tmp);
    bind(words, "--bind", Files.createDirectories(scratch.resolve("var-tmp")), Path.of("/var/tmp"));
    for (Path needed : neededFromTmp(mounts, command + "\n" + where)) {
      share(words, needed, tmp);
    }
    // A TMPDIR of the user's choosing is read-only or hidden here.
    if (environment.get("TMPDIR").isPresent()) {
      words.addAll(List.of("--setenv", "TMPDIR", TMP.toString()));
    }

    Path empty = Files.write(scratch.resolve("empty"), new byte[0]);
    var sealed = new ArrayList<String>();
    for (Mount mount : mounts) {
      switch (mount.right()) {
        case WRITE -> bind(words, "--bind", mount.path(), mount.path());
        case READ -> bind(words, "--ro-bind", mount.source(), mount.path());
        case NONE -> {
          if (Files.isDirectory(mount.path())) {
            words.addAll(List.of("--tmpfs", mount.path().toString()));
            sealed.addAll(List.of("--remount-ro", mount.path().toString()));
          } else {
            bind(words, "--ro-bind", empty, mount.path());
          }
        }
      }
    }
    // Last, since a hidden folder may need mount points inside it.
    words.addAll(sealed);
    // Left to itself, bubblewrap would fall back to the home folder without a word.
    words.addAll(List.of("--chdir", where.toString(), "--"));
    return words;
  }

  @Override
  public List<String> guard(List<Mount> readOnly, Path where) {
    var words = new ArrayList<>(List.of(program.toString(), "--dev-bind", "/", "/"));
    readOnly.forEach(mount -> bind(words, "--ro-bind", mount.source(), mount.path()));
    words.addAll(List.of("--chdir", where.toString(), "--"));
    return words;
  }

  static Path inOwnTmp(Path path, Path scratch) {
    return path.startsWith(TMP) ? scratch.resolve("tmp").resolve(TMP.relativize(path)) : path;
  }

  private List<String> base() {
    return List.of(
        program.toString(),
        "--unshare-user",
        "--unshare-ipc",
        "--cap-drop",
        "ALL",
        "--ro-bind",
        "/",
        "/",
        "--dev",
        "/dev");
  }

  /**
   * The host's /tmp holds other programs' sockets, so only the entries that this command needs are
   * shown.
   */
  private List<Path> neededFromTmp(List<Mount> mounts, String command) {
    String mentions =
        Stream.of(
                Stream.of(command),
                mounts.stream().map(mount -> mount.path().toString()),
                Stream.of("HOME", "PATH", "JAVA_HOME")
                    .flatMap(name -> environment.get(name).stream()))
            .flatMap(texts -> texts)
            .collect(joining("\n"));
    return IN_TMP
        .matcher(mentions)
        .results()
        .map(MatchResult::group)
        .distinct()
        .map(Path::of)
        .toList();
  }

  /**
   * A file is copied, so that a command may overwrite a stranger's /tmp/out.txt as it would its
   * own.
   */
  private static void share(List<String> words, Path entry, Path tmp) throws IOException {
    Path own = tmp.resolve(TMP.relativize(entry));
    boolean isFile = Files.isRegularFile(entry, LinkOption.NOFOLLOW_LINKS);
    if (isFile && Files.size(entry) <= LARGEST_COPY) {
      if (Files.isReadable(entry) && !Files.exists(own, LinkOption.NOFOLLOW_LINKS)) {
        Files.copy(entry, own);
      }
    } else if ((isFile || Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS))
        && !Files.isSymbolicLink(own)) {
      bind(words, "--ro-bind", entry, entry);
    }
  }

  private static void bind(List<String> words, String option, Path source, Path target) {
    if (Files.exists(target)) {
      words.addAll(List.of(option, source.toString(), target.toString()));
    }
  }
}
