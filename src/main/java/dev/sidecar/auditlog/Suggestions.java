package dev.sidecar.auditlog;

import dev.sidecar.base.Markdown;
import dev.sidecar.base.Resources;
import java.time.Duration;
import java.util.List;
import java.util.StringJoiner;
import tools.jackson.databind.JsonNode;

/** What the user might change. Each rests on a count, which it states. */
final class Suggestions {

  private static final JsonNode WORDING = Resources.json(Suggestions.class, "suggestions.json");

  /** Fewer cases than this are chance. */
  private static final int ENOUGH = 3;

  private static final int MANY_APPROVALS = 10;
  private static final Duration SLOW = Duration.ofSeconds(30);

  private Suggestions() {}

  static String of(List<ToolUse> tools, List<Logged.Run> runs) {
    var lines = new StringJoiner("\n");
    for (ToolUse use : tools) {
      String tool = Markdown.code(use.tool());
      int calls = use.calls().size();
      for (Logged.Status status : List.of(Logged.Status.FAILED, Logged.Status.NOT_RUN)) {
        if (isOften(use.count(status), calls)) {
          lines.add(
              line(
                  LineFormat.word(status),
                  tool,
                  use.count(status),
                  calls,
                  Markdown.code("/audit errors tool:" + use.tool())));
        }
      }
      long approved = use.calls().stream().filter(Logged.Call::approved).count();
      if (approved >= MANY_APPROVALS && use.count(Logged.Status.NOT_RUN) == 0) {
        lines.add(line("approved", tool, approved));
      }
      if (use.times().getCount() >= ENOUGH && use.average().compareTo(SLOW) > 0) {
        lines.add(line("slow", tool, Figures.duration(use.average())));
      }
    }
    for (String outcome : List.of("limit", "stalled", "unverified")) {
      long count = runs.stream().filter(run -> run.outcome().equals(outcome)).count();
      if (isOften(count, runs.size())) {
        lines.add(line(outcome, count, runs.size()));
      }
    }
    return lines.setEmptyValue("Nothing stands out.").toString();
  }

  private static boolean isOften(long count, int all) {
    return count >= ENOUGH && count * 4 >= all;
  }

  private static String line(String name, Object... facts) {
    return "- " + WORDING.required(name).asString().formatted(facts);
  }
}
