package dev.sidecar.tools.files;

import static java.util.stream.Collectors.toCollection;

import dev.sidecar.agent.ToolException;
import dev.sidecar.agent.TurnHook;
import dev.sidecar.base.Texts;
import dev.sidecar.config.Folders;
import dev.sidecar.index.symbols.Piece;
import dev.sidecar.index.symbols.Splitter;
import dev.sidecar.permissions.Access;
import dev.sidecar.syntax.Syntax;
import dev.sidecar.workspace.ProjectPath;
import dev.sidecar.workspace.text.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/**
 * The smallest models give write_file only the part that they changed, which would lose the rest.
 */
public final class WholeFileGuard implements TurnHook {
  private static final int LINES_FREELY_DROPPED = 3;
  private static final int NAMES_SHOWN = 200;
  private static final Pattern ASKS_FOR_LESS =
      Pattern.compile(
          "(?i)\\b(remove|delete|drop|shorten|simplify|rewrite|move|extract|split|inline|overwrite)\\b");
  private static final Pattern ASKS_FOR_NEW_NAMES = Pattern.compile("(?i)\\b(rename|replace)\\b");

  private final String request;
  private final Splitter splitter;

  public WholeFileGuard(String request, Folders folders) {
    this.request = request;
    splitter = new Splitter(new Syntax(folders));
  }

  @Override
  public void beforeCall(String tool, ObjectNode arguments, List<Access> accesses)
      throws ToolException, IOException {
    if (!tool.equals("write_file") || ASKS_FOR_LESS.matcher(request).find()) {
      return;
    }
    for (Access access : accesses) {
      if (access instanceof Access.Write(ProjectPath path)
          && Files.isRegularFile(path.real())
          && Files.size(path.real()) <= TextFile.MAX_BYTES) {
        String before = TextFile.decode(Files.readAllBytes(path.real())).text();
        Optional<String> loss = loss(path.real(), before, arguments.path("content").asString());
        if (loss.isPresent()) {
          throw new ToolException(
              "Nothing was written: %s would lose %s. Give write_file every line that should stay, or change a part with edit_file."
                  .formatted(path, loss.get()));
        }
      }
    }
  }

  private Optional<String> loss(Path file, String before, String after) {
    Set<String> lost = definedIn(file, before);
    lost.removeAll(definedIn(file, after));
    if (ASKS_FOR_NEW_NAMES.matcher(request).find()) {
      lost.removeIf(request::contains);
    }
    if (!lost.isEmpty()) {
      return Optional.of(Texts.oneLine(String.join(", ", lost), NAMES_SHOWN));
    }
    long lines = linesIn(before);
    long dropped = lines - linesIn(after);
    return dropped > Math.max(LINES_FREELY_DROPPED, lines / 4)
        ? Optional.of("%d of its %d lines".formatted(dropped, lines))
        : Optional.empty();
  }

  private Set<String> definedIn(Path file, String text) {
    return splitter.split(file, text).stream()
        .filter(piece -> Piece.isCode(piece.kind()))
        .map(Piece::name)
        .collect(toCollection(LinkedHashSet::new));
  }

  private static long linesIn(String text) {
    return text.lines().filter(line -> !line.isBlank()).count();
  }
}
