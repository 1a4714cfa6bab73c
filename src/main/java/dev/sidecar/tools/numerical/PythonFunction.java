package dev.sidecar.tools.numerical;

import static java.util.stream.Collectors.toSet;

import dev.sidecar.syntax.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A function of a parsed Python file. */
record PythonFunction(Node node, boolean isTopLevel) {
  /** {@code annotation} is empty if there is none. */
  record Param(String name, String annotation, boolean hasDefault, int line) {}

  static List<PythonFunction> in(Node module) {
    Set<Node> top =
        module.children().stream()
            .map(each -> each.child("definition").orElse(each))
            .collect(toSet());
    return below(module)
        .filter(each -> each.type().equals("function_definition"))
        .map(each -> new PythonFunction(each, top.contains(each)))
        .toList();
  }

  /** In the order of the text, without recursion. */
  static Stream<Node> below(Node root) {
    var pending = new ArrayDeque<Node>(root.children());
    var all = new ArrayList<Node>();
    while (!pending.isEmpty()) {
      all.add(pending.pop());
      all.getLast().children().reversed().forEach(pending::push);
    }
    return all.stream();
  }

  static String field(Node node, String name) {
    return node.child(name).map(Node::text).orElse("");
  }

  String name() {
    return field(node, "name");
  }

  String returns() {
    return field(node, "return_type");
  }

  Node body() {
    return node.child("body").orElse(node);
  }

  /** Those before any {@code *args}, whose places are so known. */
  List<Param> parameters() {
    return node.child("parameters").stream()
        .flatMap(list -> list.children().stream())
        .takeWhile(each -> !each.text().matches("(?s)\\*\\*?\\w.*"))
        .filter(each -> each.type().matches("identifier|(typed_)?(default_)?parameter"))
        .map(each ->
            new Param(
                each.text().replaceFirst("(?sU)\\W.*", ""),
                field(each, "type"),
                each.child("value").isPresent(),
                each.startLine()))
        .toList();
  }

  String docstring() {
    return statements()
        .limit(1)
        .map(Node::text)
        .filter(text -> text.matches("(?s)r?[\"'].*"))
        .findFirst()
        .orElse("");
  }

  Stream<Node> statements() {
    return body().children().stream()
        .filter(each -> each.isNamed() && !each.type().equals("comment"));
  }

  /** The first line on which the name may get another value. */
  int firstRebinding(String name) {
    Pattern word = Pattern.compile("(?U)(?<![\\w.])" + Pattern.quote(name) + "(?![\\w\\[])");
    return below(body())
        .filter(each ->
            Set.of("left", "alias").contains(each.field())
                || each.type().matches("named_expression|lambda_parameters|parameters"))
        .filter(each ->
            !each.type().equals("binary_operator")
                && isBinding(each)
                && word.matcher(each.text()).find())
        .mapToInt(Node::startLine)
        .min()
        .orElse(Integer.MAX_VALUE);
  }

  /** The left side of an operator is no target. */
  private boolean isBinding(Node target) {
    String after = node.text(target.endByte(), Math.min(node.endByte(), target.endByte() + 12));
    return !target.field().equals("left")
        || after.matches("(?s)\\s*+(?:=(?!=)|:|in\\s|[-+*/@%&|^]{1,2}=).*");
  }
}
