package dev.sidecar.auditlog;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;

import dev.sidecar.base.Charts;
import dev.sidecar.base.Markdown;
import java.time.Duration;
import java.util.List;
import java.util.LongSummaryStatistics;

/** All the logged calls of one tool. */
record ToolUse(String tool, List<Logged.Call> calls) {

  private static final int MOST_SHOWN = 15;

  /** The most used first. */
  static List<ToolUse> of(List<Logged.Call> calls) {
    return calls.stream().collect(groupingBy(Logged.Call::tool)).entrySet().stream()
        .map(group -> new ToolUse(group.getKey(), group.getValue()))
        .sorted(comparingInt((ToolUse use) -> -use.calls.size()).thenComparing(ToolUse::tool))
        .toList();
  }

  static String table(List<ToolUse> uses) {
    return uses.isEmpty()
        ? ""
        : Markdown.table(
            List.of("Tool", "Calls", "Errors", "Average", "Longest"),
            uses.stream().map(ToolUse::row).toList());
  }

  static String chart(List<ToolUse> uses) {
    return uses.isEmpty()
        ? ""
        : Charts.bars(
            uses.stream()
                .limit(MOST_SHOWN)
                .map(use -> new Charts.Bar(use.tool, use.calls.size()))
                .toList());
  }

  long count(Logged.Status status) {
    return calls.stream().filter(call -> call.status() == status).count();
  }

  /** Of the calls that ran, in milliseconds. */
  LongSummaryStatistics times() {
    return calls.stream()
        .filter(call -> call.status() != Logged.Status.NOT_RUN)
        .mapToLong(call -> call.took().toMillis())
        .summaryStatistics();
  }

  Duration average() {
    return Duration.ofMillis(Math.round(times().getAverage()));
  }

  private List<String> row() {
    boolean ran = times().getCount() > 0;
    return List.of(
        Markdown.code(tool),
        Figures.whole(calls.size()),
        Figures.share(calls.size() - count(Logged.Status.OK), calls.size()),
        ran ? Figures.duration(average()) : "–",
        ran ? Figures.duration(Duration.ofMillis(times().getMax())) : "–");
  }
}
