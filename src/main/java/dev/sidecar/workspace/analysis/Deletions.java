package dev.sidecar.workspace.analysis;

import dev.sidecar.base.Texts;
import dev.sidecar.workspace.ProjectPath;
import dev.sidecar.workspace.undo.Coverage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;

/** Tells a deletion that an undo can take back from one that is for good. */
final class Deletions {
  private final Targets targets;
  private final Coverage coverage;
  private final Findings findings;
  private Optional<Boolean> recorded = Optional.empty();

  Deletions(Targets targets, Coverage coverage, Findings findings) {
    this.targets = targets;
    this.coverage = coverage;
    this.findings = findings;
  }

  void delete(SimpleCommand command, List<String> words, boolean recursive) {
    findings.mayDoMore();
    var lost = new LinkedHashSet<String>();
    for (String word : words) {
      boolean known = Words.isKnown(word) && (command.place().known() || word.startsWith("/"));
      for (ProjectPath path : targets.locateLink(word, command.place())) {
        if (targets.isTemporary(path)) {
          continue;
        }
        if (known && Files.notExists(path.real(), LinkOption.NOFOLLOW_LINKS)) {
          continue;
        }
        targets.writeTree(path, path);
        if (known) {
          lost.addAll(unrecorded(path, recursive));
        } else if (recursive) {
          lost.add("a path that is worked out only as it runs");
        }
      }
    }
    if (!lost.isEmpty()) {
      findings.add(
          Hazard.Kind.IRRECOVERABLE,
          "Undo cannot bring back what this deletes (%s). At risk: %s"
              .formatted(command.shown(), Texts.some(lost)));
    }
  }

  private List<String> unrecorded(ProjectPath path, boolean recursive) {
    if (!recursive && Files.isDirectory(path.real(), LinkOption.NOFOLLOW_LINKS)) {
      return List.of();
    }
    try {
      return path.real().startsWith(targets.workspace().root()) && isRecorded()
          ? coverage.unrecorded(path.real())
          : List.of(path.shown());
    } catch (IOException _) {
      return List.of(path.shown());
    }
  }

  private boolean isRecorded() throws IOException {
    if (recorded.isEmpty()) {
      recorded = Optional.of(coverage.isAvailable());
    }
    return recorded.orElseThrow();
  }
}
