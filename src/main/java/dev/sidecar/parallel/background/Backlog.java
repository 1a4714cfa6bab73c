package dev.sidecar.parallel.background;

import static java.util.Objects.requireNonNull;

import dev.sidecar.base.UserException;
import dev.sidecar.workspace.ProjectPath;
import dev.sidecar.workspace.text.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Markdown checklist of tasks. Ticking one changes a single character of the file. */
public record Backlog(ProjectPath file) {
  private static final Pattern ITEM =
      Pattern.compile("([ \\t]*+)(?:[-*+]|\\d{1,9}[.)])[ \\t]++\\[([ xX]?)][ \\t]++(\\S.*)");
  private static final Pattern FENCE = Pattern.compile("[ \\t]*+(```|~~~).*");
  private static final Pattern COMMENT = Pattern.compile("(?sm)^[ \\t]*+<!--.*?(?:-->|\\z)");
  private static final Pattern LINE = Pattern.compile("(?m)^.++");
  private static final int MOST_BYTES = 1 << 20;

  /** An open task, and where the inside of its box is. */
  private record Item(String task, int boxStart, int boxEnd) {}

  /** The open tasks, each with the lines that are indented below it. */
  public List<String> open() throws IOException {
    return items(read().text()).stream().map(Item::task).toList();
  }

  /** The file's content with this task ticked; empty if someone has since taken the task out. */
  Optional<byte[]> ticked(String task) throws IOException {
    TextFile content = read();
    String text = content.text();
    return items(text).stream()
        .filter(item -> item.task.equals(task))
        .findFirst()
        .map(item ->
            content.encode(text.substring(0, item.boxStart) + "x" + text.substring(item.boxEnd)));
  }

  private TextFile read() throws IOException {
    if (!Files.isRegularFile(file.real())) {
      throw new UserException(
          "There is no %s. Write it, with a line such as \"- [ ] Add a test for the parser\" for each task."
              .formatted(file));
    }
    if (Files.size(file.real()) > MOST_BYTES) {
      throw new UserException(
          "%s is over 1 MiB. Move the finished tasks elsewhere.".formatted(file));
    }
    return TextFile.decode(Files.readAllBytes(file.real()));
  }

  private static List<Item> items(String text) {
    // Blanking a comment out keeps every position.
    String visible =
        COMMENT.matcher(text).replaceAll(comment -> comment.group().replaceAll("[^\\r\\n]", " "));
    List<MatchResult> lines =
        LINE.matcher(visible).results().filter(line -> !line.group().isBlank()).toList();
    var items = new ArrayList<Item>();
    boolean fenced = false;
    for (int at = 0; at < lines.size(); ) {
      MatchResult line = lines.get(at++);
      fenced ^= FENCE.matcher(line.group()).matches();
      Matcher item = ITEM.matcher(line.group());
      if (fenced || !item.matches() || !requireNonNull(item.group(2)).isBlank()) {
        continue;
      }
      var task = new StringJoiner("\n").add(requireNonNull(item.group(3)).strip());
      for (; at < lines.size() && isDetail(lines.get(at).group(), item.end(1)); at++) {
        task.add(lines.get(at).group().stripTrailing());
      }
      items.add(
          new Item(task.toString(), line.start() + item.start(2), line.start() + item.end(2)));
    }
    return items;
  }

  /** A box below a task is a task of its own. */
  private static boolean isDetail(String line, int indent) {
    return line.length() - line.stripLeading().length() > indent && !ITEM.matcher(line).matches();
  }
}
