package dev.sidecar.auditlog;

import dev.sidecar.base.Charts;
import dev.sidecar.base.Markdown;
import dev.sidecar.base.Texts;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The answer to {@code /insight}: how much was done, how fast and how well. */
public final class Activity {

  private static final int RUNS_SHOWN = 10;

  private Activity() {}

  public static String of(AuditLog.Contents log, ZoneId zone) {
    List<ToolUse> tools = ToolUse.of(log.calls());
    return summary(log, zone)
        + Figures.section("Tools", ToolUse.table(tools))
        + (log.runs().isEmpty()
            ? ""
            : Figures.section("Outcomes", outcomes(log.runs()))
                + Figures.section(
                    "Tokens", tokens(log.runs()) + "\n\n" + latest(log.runs(), zone)));
  }

  /** The log must not be empty. */
  static String summary(AuditLog.Contents log, ZoneId zone) {
    Instant first =
        Stream.<Logged>concat(log.calls().stream(), log.runs().stream())
            .map(Logged::time)
            .min(Comparator.naturalOrder())
            .orElseThrow();
    return "%s and %s since %s. Errors: %s.\n\n"
        .formatted(
            Texts.count(log.runs().size(), "run"),
            Texts.count(log.calls().size(), "tool call"),
            LocalDate.ofInstant(first, zone),
            Figures.share(
                log.calls().stream().filter(Logged.Call::isError).count(), log.calls().size()));
  }

  private static String outcomes(List<Logged.Run> runs) {
    return Charts.bars(
        Counts.commonest(runs.stream().map(Logged.Run::outcome), 1).stream()
            .map(outcome -> new Charts.Bar(outcome.getKey(), outcome.getValue()))
            .toList());
  }

  private static String tokens(List<Logged.Run> runs) {
    long in = runs.stream().mapToLong(Logged.Run::tokensIn).sum();
    long out = runs.stream().mapToLong(Logged.Run::tokensOut).sum();
    return in + out == 0
        ? "The backend reported no token counts. The latest runs:"
        : "%s in and %s out; %s and %s for the average run. The latest runs:"
            .formatted(
                Figures.whole(in),
                Figures.whole(out),
                Figures.whole(in / runs.size()),
                Figures.whole(out / runs.size()));
  }

  private static String latest(List<Logged.Run> runs, ZoneId zone) {
    return Markdown.table(
        List.of("Began", "Outcome", "Replies", "Calls", "In", "Out", "Took"),
        runs.stream()
            .skip(Math.max(0, runs.size() - RUNS_SHOWN))
            .map(run ->
                List.of(
                    DateTimeFormatter.ofPattern("MM-dd HH:mm", Locale.ROOT)
                        .format(run.time().atZone(zone)),
                    Markdown.escape(run.outcome())
                        + (run.source().caller() == Logged.Caller.CHILD ? ", child" : ""),
                    Figures.whole(run.replies()),
                    Figures.whole(run.calls()),
                    Figures.whole(run.tokensIn()),
                    Figures.whole(run.tokensOut()),
                    Figures.duration(run.took())))
            .toList());
  }
}
