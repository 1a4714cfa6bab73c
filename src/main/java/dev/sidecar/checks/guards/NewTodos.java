package dev.sidecar.checks.guards;

import static java.util.Objects.requireNonNull;

import dev.sidecar.base.Texts;
import dev.sidecar.checks.report.Failure;
import dev.sidecar.checks.run.Result;
import dev.sidecar.workspace.Workspace;
import dev.sidecar.workspace.undo.Watch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The guard no-new-todos. A line that only moved, also to another file, is not new. */
public final class NewTodos {
  private static final Predicate<String> MARKED =
      Pattern.compile("\\b(?:TODO|FIXME|HACK|XXX)\\b").asPredicate();

  private NewTodos() {}

  public static Result check(Workspace workspace, Watch watch, List<Watch.Changed> changes)
      throws IOException {
    var old = new HashMap<String, Integer>();
    for (Watch.Changed change : changes) {
      watch
          .textBefore(change.path())
          .lines()
          .filter(MARKED)
          .forEach(line -> old.merge(line.strip(), 1, Integer::sum));
    }
    var added = new ArrayList<Failure>();
    for (Watch.Changed change : changes) {
      List<String> lines = watch.textNow(change.path()).lines().toList();
      for (int at = 0; at < lines.size(); at++) {
        String line = lines.get(at).strip();
        if (MARKED.test(line) && requireNonNull(old.merge(line, -1, Integer::sum)) < 0) {
          boolean quotable = workspace.isQuotable(change.path());
          added.add(
              new Failure(
                  change.path() + ":" + (at + 1),
                  quotable ? List.of(Texts.oneLine(line, 160)) : List.of()));
        }
      }
    }
    return added.isEmpty() ? new Result.Passed("") : new Result.Failed(added, false);
  }
}
