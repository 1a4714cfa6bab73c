package dev.sidecar.tools.files;

import static java.util.stream.Collectors.toCollection;

import dev.sidecar.agent.Arguments;
import dev.sidecar.agent.ToolException;
import dev.sidecar.agent.TurnHook;
import dev.sidecar.base.Texts;
import dev.sidecar.config.Folders;
import dev.sidecar.index.symbols.Piece;
import dev.sidecar.index.symbols.Splitter;
import dev.sidecar.permissions.Access;
import dev.sidecar.syntax.Language;
import dev.sidecar.syntax.Syntax;
import dev.sidecar.syntax.SyntaxError;
import dev.sidecar.workspace.ProjectPath;
import dev.sidecar.workspace.text.Edit;
import dev.sidecar.workspace.text.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** The smallest models give write_file only the part that they changed, or garble the rest. */
public final class WholeFileGuard implements TurnHook {
  private static final int LINES_FREELY_DROPPED = 3;
  private static final int LARGEST_EDITED = 1 << 20;
  private static final int NAMES_SHOWN = 200;
  private static final String AS_AN_ORDER = "(?im)(^|[.!?,;:] |\\b(please|and|then|you) )(%s) ";
  private static final Pattern ASKS_FOR_A_NEW_TEXT =
      Pattern.compile(AS_AN_ORDER.formatted("rewrite|overwrite|shorten|split"));
  private static final Pattern ASKS_TO_DROP_NAMES =
      Pattern.compile(
          AS_AN_ORDER.formatted(
              "remove|delete|drop|move|extract|inline|rename|replace|merge|retire|take out|get rid"
                  + " of"));

  private final String request;
  private final Syntax syntax;
  private final Set<Edit> screened = new HashSet<>();
  private final Function<String, Optional<String>> seenText;

  /**
   * A file that the model has not seen whole is left to write_file, which refuses to replace it.
   */
  public WholeFileGuard(
      String request, Folders folders, Function<String, Optional<String>> seenText) {
    this.seenText = seenText;
    this.request = request;
    syntax = new Syntax(folders);
  }

  @Override
  public void screen(String tool, ObjectNode arguments, List<Access> accesses)
      throws ToolException {
    for (ProjectPath path : Access.writtenBy(accesses).toList()) {
      if (tool.equals("write_file")) {
        Optional<String> before = seenText.apply(path.real().toString());
        if (before.isPresent()) {
          refuseDamage(path, before.get(), arguments.path("content").asString(), true);
        }
      } else if (tool.equals("edit_file")) {
        screenEdit(path, EditFile.editIn(new Arguments(arguments)));
      }
    }
  }

  /** An edit is the last way to make a change, so one that is sent again is taken to be meant. */
  private void screenEdit(ProjectPath path, Edit edit) throws ToolException {
    long size = path.real().toFile().length();
    if (size == 0 || size > LARGEST_EDITED || !screened.add(edit)) {
      return;
    }
    try {
      String before = TextFile.decode(Files.readAllBytes(path.real())).text();
      refuseDamage(path, before, edit.applyTo(before), false);
    } catch (IOException | Edit.Refused _) {
      // edit_file will tell the model why.
    }
  }

  private void refuseDamage(ProjectPath path, String before, String after, boolean isWhole)
      throws ToolException {
    Optional<String> loss = loss(path.real(), before, after, isWhole);
    if (loss.isPresent()) {
      throw new ToolException(
          "Nothing was written: %s would lose %s. Give every line that should stay, or change a smaller part with edit_file."
              .formatted(path, loss.get()));
    }
    Optional<SyntaxError> error = firstError(path.real(), after);
    if (error.isPresent() && firstError(path.real(), before).isEmpty()) {
      throw new ToolException(
          "Nothing was written: your text for %s has a syntax error, at line %d: %s. Send it again, corrected."
              .formatted(path, error.get().line(), error.get().message()));
    }
  }

  private Optional<SyntaxError> firstError(Path file, String text) {
    return Language.of(file)
        .flatMap(language -> syntax.errors(language, text).optional())
        .flatMap(errors -> errors.stream().findFirst());
  }

  private Optional<String> loss(Path file, String before, String after, boolean isWhole) {
    Set<String> lost = definedIn(file, before);
    // "Rewrite total" is not about the rest of its file.
    if (ASKS_FOR_A_NEW_TEXT.matcher(request).find() && lost.stream().noneMatch(this::isNamed)) {
      return Optional.empty();
    }
    lost.removeAll(definedIn(file, after));
    boolean asked =
        ASKS_TO_DROP_NAMES.matcher(request).find()
            && lost.removeIf(name -> !isWhole || isNamed(name));
    if (!lost.isEmpty()) {
      return Optional.of(Texts.oneLine(String.join(", ", lost), NAMES_SHOWN));
    }
    long lines = Texts.nonBlankLines(before);
    long dropped = lines - Texts.nonBlankLines(after);
    return isWhole && !asked && dropped > Math.max(LINES_FREELY_DROPPED, lines / 4)
        ? Optional.of("%d of its %d lines".formatted(dropped, lines))
        : Optional.empty();
  }

  /** Naming a class names its members. */
  private boolean isNamed(String qualifiedName) {
    return !Collections.disjoint(
        List.of(qualifiedName.split("\\.", -1)), List.of(request.split("\\W+", -1)));
  }

  private Set<String> definedIn(Path file, String text) {
    return new Splitter(syntax)
        .split(file, text).stream()
            .filter(piece -> Piece.isCode(piece.kind()))
            .map(Piece::qualifiedName)
            .collect(toCollection(LinkedHashSet::new));
  }
}
