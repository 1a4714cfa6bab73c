package dev.sidecar.workspace.shadow;

import dev.sidecar.base.Environment;
import dev.sidecar.base.Texts;
import dev.sidecar.config.Origin;
import dev.sidecar.workspace.shell.Git;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The commits that an agent made in its shadow, on top of {@code start}; empty before a first
 * commit.
 */
record HeldCommits(Origin origin, Environment environment, String start) {
  /** What became of them, as the start of a sentence. */
  record Fate(boolean onUsersBranch, String words) {
    static Fate dropped(String reason) {
      return new Fate(false, "Not committed (%s)".formatted(reason));
    }
  }

  static String head(Path repository, Environment environment) {
    return Files.exists(repository.resolve(".git"))
        ? new Git(environment, repository)
            .line("rev-parse", "--verify", "--quiet", "HEAD")
            .orElse("")
        : "";
  }

  /** Oldest first. */
  List<String> subjects() {
    String tip = head(origin.copy(), environment);
    return tip.isEmpty() || tip.equals(start)
        ? List.of()
        : new Git(environment, origin.copy())
                .ask(
                    List.of(
                        "log",
                        "--reverse",
                        "--no-show-signature",
                        "--format=%s",
                        start.isEmpty() ? tip : start + ".." + tip,
                        "--"))
                .stream()
                .flatMap(String::lines)
                .toList();
  }

  /** Moves the user's branch forward to the shadow's. Call it once the files are there. */
  Fate land() {
    var users = new Git(environment, origin.top());
    var shadows = new Git(environment, origin.copy());
    String tip = head(origin.copy(), environment);
    Optional<String> branch = shadows.line("symbolic-ref", "--quiet", "HEAD");
    if (branch.isPresent() && !branch.equals(users.line("symbolic-ref", "--quiet", "HEAD"))) {
      return attempt(users, List.of(fetch("HEAD:" + branch.get())))
          .orElse(
              new Fate(
                  false,
                  "Committed to %s, which you are not on"
                      .formatted(branch.get().replace("refs/heads/", ""))));
    }
    if (!head(origin.top(), environment).equals(start)) {
      return Fate.dropped("your branch has moved since");
    }
    if (!start.isEmpty()
        && shadows.ask(List.of("merge-base", "--is-ancestor", start, tip)).isEmpty()) {
      return Fate.dropped("that would rewrite your branch's history");
    }
    // Given two trees, git updates the index for the committed files, and keeps what else is
    // staged.
    List<String> updateIndex =
        Stream.of("read-tree", "-i", "-m", start, tip).filter(word -> !word.isEmpty()).toList();
    return attempt(
            users,
            List.of(
                fetch("HEAD"),
                updateIndex,
                List.of("update-ref", "-m", "sidecar: accept", "HEAD", tip, start)))
        .orElse(new Fate(true, "Committed, which an undo does not take back"));
  }

  private List<String> fetch(String what) {
    return List.of(
        "fetch",
        "--quiet",
        "--no-tags",
        "--no-recurse-submodules",
        "--no-write-fetch-head",
        origin.copy().toString(),
        what);
  }

  /** Stops at the first command that fails. */
  private static Optional<Fate> attempt(Git git, List<List<String>> commands) {
    for (List<String> command : commands) {
      Git.Answer answer = git.explained(command);
      if (!answer.succeeded()) {
        return Optional.of(Fate.dropped("git refused. " + Texts.oneLine(answer.text(), 200)));
      }
    }
    return Optional.empty();
  }
}
