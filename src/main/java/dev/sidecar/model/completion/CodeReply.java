package dev.sidecar.model.completion;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes the code out of a reply that was asked to hold nothing else. */
public final class CodeReply {
  private static final Pattern OPENING = Pattern.compile("\\s*+(`{3,}+|~{3,}+)[^`]*+");

  private CodeReply() {}

  /** The first fenced block, or else all. With {@code nested}, the code may hold fences itself. */
  public static String code(String reply, boolean nested) {
    List<String> lines =
        reply.replaceFirst("(?s)^\\s*+<think>.*?(</think>\\s*+|$)", "").lines().toList();
    for (int start = 0; start < lines.size(); start++) {
      Matcher opening = OPENING.matcher(lines.get(start));
      if (opening.matches()) {
        List<String> rest = lines.subList(start + 1, lines.size());
        List<String> bare = rest.stream().map(String::strip).toList();
        int end = nested ? bare.lastIndexOf(opening.group(1)) : bare.indexOf(opening.group(1));
        return String.join("\n", end < 0 ? rest : rest.subList(0, end));
      }
    }
    return String.join("\n", lines);
  }
}
