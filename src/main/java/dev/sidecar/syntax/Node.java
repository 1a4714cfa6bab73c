package dev.sidecar.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.treesitter.TSNode;
import org.treesitter.TSTreeCursor;

/** A copy of a node of the syntax tree. It is safe to keep, and to share between threads. */
public final class Node {
  private final byte[] source;
  private final String type;
  private final String field;
  private final boolean named;
  private final int startByte;
  private final int endByte;
  private final int startLine;
  private final int endLine;
  private final List<Node> children;

  Node(TSNode node, @Nullable String field, byte[] source) {
    this.source = source;
    this.children = new ArrayList<>();
    this.type = node.isMissing() ? "MISSING" : node.getType();
    this.field = requireNonNullElse(field, "");
    this.named = node.isNamed();
    this.startByte = node.getStartByte();
    this.endByte = node.getEndByte();
    this.startLine = node.getStartPoint().getRow() + 1;
    var end = node.getEndPoint();
    // A node that takes in its line break does not reach into the next line.
    this.endLine = Math.max(startLine, end.getRow() + (end.getColumn() == 0 ? 0 : 1));
  }

  /** A captured node, of which only the place is known. */
  Node(byte[] source, int startByte, int endByte, int startLine, int endLine) {
    this.source = source;
    this.children = List.of();
    this.type = "";
    this.field = "";
    this.named = true;
    this.startByte = startByte;
    this.endByte = endByte;
    this.startLine = startLine;
    this.endLine = endLine;
  }

  /** Copies a whole tree. It does not recurse, since a text can nest to any depth. */
  static Node copy(TSNode root, byte[] source) {
    Node top = new Node(root, null, source);
    var parents = new ArrayDeque<Node>();
    try (var cursor = new TSTreeCursor(root)) {
      Node current = top;
      while (true) {
        if (cursor.gotoFirstChild()) {
          parents.push(current);
        } else {
          while (!cursor.gotoNextSibling()) {
            if (!cursor.gotoParent()) {
              return top;
            }
            parents.pop();
          }
        }
        current = new Node(cursor.currentNode(), cursor.currentFieldName(), source);
        parents.getFirst().children.add(current);
      }
    }
  }

  /**
   * The grammar's name for it; ERROR or MISSING where the text does not parse. Empty for a node
   * that a query captured.
   */
  public String type() {
    return type;
  }

  /** Its role in its parent, or "". */
  public String field() {
    return field;
  }

  /** False for keywords and punctuation. */
  public boolean isNamed() {
    return named;
  }

  /** An offset into the text as UTF-8. */
  public int startByte() {
    return startByte;
  }

  public int endByte() {
    return endByte;
  }

  /** From 1. */
  public int startLine() {
    return startLine;
  }

  /** Its last line, from 1. */
  public int endLine() {
    return endLine;
  }

  public String text() {
    return text(startByte, endByte);
  }

  /** Any part of the text that was parsed. */
  public String text(int fromByte, int toByte) {
    return new String(source, fromByte, toByte - fromByte, UTF_8);
  }

  /** None for a node that a query captured. */
  public List<Node> children() {
    return Collections.unmodifiableList(children);
  }

  public List<Node> children(String field) {
    return children.stream().filter(child -> child.field.equals(field)).toList();
  }

  public Optional<Node> child(String field) {
    return children.stream().filter(child -> child.field.equals(field)).findFirst();
  }
}
