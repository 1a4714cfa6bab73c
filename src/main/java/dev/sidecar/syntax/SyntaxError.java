package dev.sidecar.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import org.treesitter.TSNode;
import org.treesitter.TSTreeCursor;

/**
 * A place that the grammar cannot read. Valid code can have some, so compare with {@link #added}.
 *
 * @param line from 1
 * @param column from 1, in characters
 * @param key stays the same when the error moves, or the text around it is changed
 */
public record SyntaxError(int line, int column, String message, String key) {
  /** Each column costs a scan of its line, and a text with more errors is beyond listing. */
  private static final int MOST = 1000;

  private static final int QUOTED_BYTES = 60;

  /** The errors of {@code after} that have no counterpart in {@code before}. */
  public static List<SyntaxError> added(List<SyntaxError> before, List<SyntaxError> after) {
    var unmatched = new ArrayList<>(before.stream().map(SyntaxError::key).toList());
    var added = new ArrayList<SyntaxError>();
    for (SyntaxError error : after) {
      if (!unmatched.remove(error.key)) {
        added.add(error);
      }
    }
    return added;
  }

  static List<SyntaxError> under(TSNode root, byte[] source) {
    var errors = new ArrayList<SyntaxError>();
    try (var cursor = new TSTreeCursor(root)) {
      while (errors.size() < MOST) {
        TSNode node = cursor.currentNode();
        if (node.isError() || node.isMissing() || isMissingHiddenToken(node)) {
          errors.add(of(node, source));
        }
        if (!node.hasError() || !cursor.gotoFirstChild()) {
          while (!cursor.gotoNextSibling()) {
            if (!cursor.gotoParent()) {
              return errors;
            }
          }
        }
      }
    }
    return errors;
  }

  /** A missing line break, say, has no node of its own. */
  private static boolean isMissingHiddenToken(TSNode node) {
    if (!node.hasError()) {
      return false;
    }
    try (var cursor = new TSTreeCursor(node)) {
      for (boolean more = cursor.gotoFirstChild(); more; more = cursor.gotoNextSibling()) {
        if (cursor.currentNode().hasError() || cursor.currentNode().isError()) {
          return false;
        }
      }
    }
    return true;
  }

  private static SyntaxError of(TSNode node, byte[] source) {
    int start = node.getStartByte();
    var point = node.getStartPoint();
    String lead = new String(source, start - point.getColumn(), point.getColumn(), UTF_8);
    int column = (int) lead.codePoints().filter(each -> each != 0xFEFF).count() + 1;
    String quoted =
        new String(source, start, Math.min(node.getEndByte() - start, QUOTED_BYTES), UTF_8)
            .lines()
            .findFirst()
            .orElse("")
            .strip();
    String message;
    if (node.isMissing()) {
      message = "missing " + (node.isNamed() ? node.getType() : "`" + node.getType() + "`");
    } else {
      message = (node.isError() ? "cannot read `%s`" : "incomplete `%s`").formatted(quoted);
    }
    return new SyntaxError(point.getRow() + 1, column, message, message.replaceAll("\\s+", ""));
  }
}
