package dev.sidecar.checks;

import dev.sidecar.base.Texts;
import dev.sidecar.checks.plan.Toolchains;
import dev.sidecar.checks.report.Failure;
import dev.sidecar.checks.run.Result;
import dev.sidecar.syntax.Language;
import dev.sidecar.syntax.Parsed;
import dev.sidecar.syntax.Syntax;
import dev.sidecar.syntax.SyntaxError;
import dev.sidecar.workspace.Workspace;
import dev.sidecar.workspace.undo.Watch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the syntax errors that the agent added. Those that a file had before do not count. */
record SyntaxCheck(Syntax syntax, Workspace workspace, Watch watch) {
  private static final int MOST_PER_FILE = 3;
  private static final Pattern TRAILING_COMMA = Pattern.compile(",(?=(?:\\s|//.*+)*+[}\\]])");

  /** Empty if none of the files is in a language that Sidecar parses. */
  Optional<Result> of(List<String> paths) throws IOException {
    var failures = new ArrayList<Failure>();
    Optional<Result> unavailable = Optional.empty();
    int parsed = 0;
    for (String path : paths) {
      Optional<Language> language = Language.of(Path.of(path));
      String text = language.isPresent() ? watch.textNow(path) : "";
      if (text.isBlank() || isExempt(path, text)) {
        continue;
      }
      switch (errors(language.orElseThrow(), path, text)) {
        case Parsed.Unavailable<List<SyntaxError>>(String reason) ->
            unavailable = Optional.of(new Result.NotRun(path + ": " + reason));
        case Parsed.Done<List<SyntaxError>>(List<SyntaxError> errors) -> {
          parsed++;
          failures.addAll(added(language.orElseThrow(), path, text, errors));
        }
      }
    }
    if (!failures.isEmpty()) {
      return Optional.of(new Result.Failed(failures, false));
    }
    return unavailable.isPresent() || parsed == 0
        ? unavailable
        : Optional.of(new Result.Passed(Texts.count(parsed, "file")));
  }

  private List<Failure> added(Language language, String path, String text, List<SyntaxError> errors)
      throws IOException {
    if (errors.isEmpty()) {
      return List.of();
    }
    List<SyntaxError> old =
        errors(language, path, watch.textBefore(path)).optional().orElse(List.of());
    boolean quotable = workspace.isQuotable(path);
    return SyntaxError.added(old, errors).stream()
        .limit(MOST_PER_FILE)
        .map(error ->
            new Failure(
                "%s:%d:%d%s"
                    .formatted(
                        path, error.line(), error.column(), quotable ? " " + error.message() : ""),
                text.lines()
                    .skip(error.line() - 1L)
                    .limit(quotable ? 1 : 0)
                    .map(line -> Texts.oneLine(line, 160))
                    .toList()))
        .toList();
  }

  private Parsed<List<SyntaxError>> errors(Language language, String path, String text) {
    return syntax.errors(
        language, isLenient(path) ? TRAILING_COMMA.matcher(text).replaceAll(" ") : text);
  }

  static boolean isStrictOn(String path, String text) {
    return !isExempt(path, text) && !isLenient(path);
  }

  private static boolean isLenient(String path) {
    return Toolchains.pattern("lenientJson").matcher(path).find();
  }

  /** Samples may be broken on purpose, and a template is not YAML until it is filled in. */
  private static boolean isExempt(String path, String text) {
    return Toolchains.pattern("sample").matcher(path).find()
        || (path.matches("(?is).*\\.ya?ml") && Toolchains.pattern("template").matcher(text).find());
  }
}
