package dev.sidecar.tools.files;

import static java.util.stream.Collectors.toCollection;

import dev.sidecar.agent.Arguments;
import dev.sidecar.agent.ToolException;
import dev.sidecar.agent.TurnHook;
import dev.sidecar.agent.draft.Shrinkage;
import dev.sidecar.agent.intent.Wording;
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
import java.util.function.BiPredicate;
import java.util.function.Function;
import tools.jackson.databind.node.ObjectNode;

/** Refuses the writes and edits with which the smallest models lose or garble part of a file. */
public final class DamageGuard implements TurnHook {
  private static final int LARGEST_EDITED = 1 << 20;
  private static final int NAMES_SHOWN = 200;

  private final Syntax syntax;
  private final Set<Edit> screened = new HashSet<>();
  private final Function<String, Optional<String>> seenText;
  private final BiPredicate<String, String> mustParse;
  private final Set<ProjectPath> refusedInThisReply = new HashSet<>();
  private Wording request;

  /**
   * A file that the model has not seen whole is left to write_file, which refuses to replace it.
   */
  public DamageGuard(
      String request,
      Folders folders,
      Function<String, Optional<String>> seenText,
      BiPredicate<String, String> mustParse) {
    this.seenText = seenText;
    this.mustParse = mustParse;
    this.request = new Wording(request);
    syntax = new Syntax(folders);
  }

  @Override
  public void revised(String words) {
    request = new Wording(request.text() + "\n" + words);
  }

  @Override
  public void screen(String tool, ObjectNode arguments, List<Access> accesses)
      throws ToolException {
    for (ProjectPath path : Access.writtenBy(accesses).toList()) {
      if (tool.equals("write_file")) {
        Optional<String> before = seenText.apply(path.real().toString());
        if (before.isPresent()) {
          String after = arguments.path("content").asString();
          refuseLoss(path, before.get(), after, true);
          refuseBrokenSyntax(path, before.get(), after);
        }
      } else if (tool.equals("edit_file")) {
        // Counted as refused until it has passed.
        if (!refusedInThisReply.add(path)) {
          throw new ToolException("Not run: an earlier edit of %s was refused.".formatted(path));
        }
        screenEdit(path, EditFile.editIn(new Arguments(arguments)));
        refusedInThisReply.remove(path);
      }
    }
  }

  @Override
  public String afterReply() {
    refusedInThisReply.clear();
    return "";
  }

  /**
   * An edit is the last way to make a change, so a loss that is sent again is taken to be meant.
   */
  private void screenEdit(ProjectPath path, Edit edit) throws ToolException {
    long size = path.real().toFile().length();
    if (size == 0 || size > LARGEST_EDITED) {
      return;
    }
    try {
      String before = TextFile.decode(Files.readAllBytes(path.real())).text();
      String after = edit.applyTo(before);
      boolean isNew = screened.add(edit);
      if (isNew) {
        refuseLoss(path, before, after, false);
      }
      if (isNew || mustParse.test(path.shown(), after)) {
        refuseBrokenSyntax(path, before, after);
      }
    } catch (IOException | Edit.Refused _) {
      // edit_file will tell the model why.
    }
  }

  private void refuseLoss(ProjectPath path, String before, String after, boolean isWhole)
      throws ToolException {
    Optional<String> loss = loss(path.real(), before, after, isWhole);
    if (loss.isPresent()) {
      throw new ToolException(
          "Nothing was written: %s would lose %s. Give every line that should stay, or change a smaller part with edit_file."
              .formatted(path, loss.get()));
    }
  }

  private void refuseBrokenSyntax(ProjectPath path, String before, String after)
      throws ToolException {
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
    var prose = new Wording(request.text().replace(String.valueOf(file.getFileName()), "file"));
    List<String> words = prose.words();
    List<String> toDrop = prose.withoutWhatIsKept().words();
    boolean namesNone = lost.stream().noneMatch(name -> isNamed(name, words));
    // "Rewrite total" is not about the rest of its file.
    if (request.asksForANewText() && namesNone) {
      return Optional.empty();
    }
    lost.removeAll(definedIn(file, after));
    boolean asked =
        request.asksToDropNames()
            && lost.removeIf(name -> (!isWhole && namesNone) || isNamed(name, toDrop));
    if (!lost.isEmpty()) {
      return Optional.of(Texts.oneLine(String.join(", ", lost), NAMES_SHOWN));
    }
    var shrinkage = new Shrinkage(before, after);
    return isWhole && !asked && shrinkage.isSuspicious()
        ? Optional.of("%d of its %d lines".formatted(shrinkage.dropped(), shrinkage.lines()))
        : Optional.empty();
  }

  /** Naming a class names its members. */
  private static boolean isNamed(String qualifiedName, List<String> words) {
    return !Collections.disjoint(List.of(qualifiedName.split("\\.", -1)), words);
  }

  private Set<String> definedIn(Path file, String text) {
    return new Splitter(syntax)
        .split(file, text).stream()
            .filter(piece -> Piece.isCode(piece.kind()))
            .map(Piece::qualifiedName)
            .collect(toCollection(LinkedHashSet::new));
  }
}
