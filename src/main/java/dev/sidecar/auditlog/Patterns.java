package dev.sidecar.auditlog;

import static java.util.stream.Collectors.groupingBy;

import dev.sidecar.base.Charts;
import dev.sidecar.base.Markdown;
import dev.sidecar.base.Texts;
import java.time.DayOfWeek;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.TextStyle;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The answer to {@code /insights}: the habits that the log shows. */
public final class Patterns {

  private static final int HOURS = 24;
  private static final int ERROR_WIDTH = 70;

  /** What differs between errors of one kind: quoted text, paths and numbers. */
  private static final Pattern PARTICULARS =
      Pattern.compile("\"[^\"]*\"|\\S*\\w[./]\\w[\\w./-]*|\\d+");

  private Patterns() {}

  public static String of(AuditLog.Contents log, ZoneId zone) {
    List<ToolUse> tools = ToolUse.of(log.calls());
    Collection<List<String>> conversations =
        log.calls().stream()
            .collect(
                groupingBy(
                    call -> call.source().conversation(),
                    Collectors.mapping(call -> Markdown.code(call.tool()), Collectors.toList())))
            .values();
    return Activity.summary(log, zone)
        + Figures.section("Tool performance", ToolUse.table(tools))
        + Figures.section("Usage", ToolUse.chart(tools))
        + Figures.section(
            "Common sequences",
            Counts.recurring(conversations.stream().flatMap(Patterns::sequences), "time"))
        + Figures.section(
            "Used together",
            Counts.recurring(conversations.stream().flatMap(Patterns::pairs), "conversation"))
        + Figures.section("Calls by hour", byHour(log.calls(), zone))
        + Figures.section(
            "Error clusters",
            Counts.recurring(
                log.calls().stream().filter(Logged.Call::isError).map(Patterns::kindOfError),
                "time"))
        + Figures.section("Suggestions", Suggestions.of(tools, log.runs()));
  }

  private static Stream<String> sequences(List<String> tools) {
    return IntStream.range(1, tools.size())
        .filter(i -> !tools.get(i - 1).equals(tools.get(i)))
        .mapToObj(i -> tools.get(i - 1) + " → " + tools.get(i));
  }

  private static Stream<String> pairs(List<String> tools) {
    var used = new TreeSet<>(tools);
    return used.stream()
        .flatMap(one -> used.tailSet(one, false).stream().map(other -> one + " and " + other));
  }

  private static String byHour(List<Logged.Call> calls, ZoneId zone) {
    double[][] counts = new double[DayOfWeek.values().length][HOURS];
    for (Logged.Call call : calls) {
      ZonedDateTime time = call.time().atZone(zone);
      counts[time.getDayOfWeek().getValue() - 1][time.getHour()]++;
    }
    List<Charts.Row> days =
        Stream.of(DayOfWeek.values())
            .map(day ->
                new Charts.Row(
                    day.getDisplayName(TextStyle.SHORT, Locale.ENGLISH),
                    Arrays.stream(counts[day.getValue() - 1]).boxed().toList()))
            .toList();
    return calls.isEmpty() ? "" : Charts.heatMap(days, 0);
  }

  private static String kindOfError(Logged.Call call) {
    String sentence = Texts.oneLine(call.result(), 300).split("(?<=\\.) |…$", 2)[0];
    String kind = Texts.oneLine(PARTICULARS.matcher(sentence).replaceAll("…"), ERROR_WIDTH);
    return Markdown.code(call.tool())
        + ": "
        + Markdown.escape(kind.isEmpty() ? LineFormat.word(call.status()) : kind);
  }
}
