package dev.sidecar.terminal.screen;

import static java.util.stream.Collectors.joining;

import dev.sidecar.terminal.Sanitizer;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * One line of styled text. It cannot hold a control character, and the screen takes nothing else,
 * so no text from a model or a file can drive the terminal.
 */
public record Line(List<Span> spans) {
  public static final Line EMPTY = new Line(List.of());

  public record Span(String text, Set<Style> styles) {
    public Span {
      text = Sanitizer.clean(text).replace("\t", "    ").replace('\n', ' ');
    }
  }

  public Line {
    spans = spans.stream().filter(span -> !span.text().isEmpty()).toList();
  }

  public static Line of(String text, Style... styles) {
    return new Line(List.of(new Span(text, Set.of(styles))));
  }

  public static Line join(List<Line> parts) {
    return new Line(parts.stream().flatMap(part -> part.spans.stream()).toList());
  }

  public Line then(String text, Style... styles) {
    return then(of(text, styles));
  }

  public Line then(Line more) {
    return join(List.of(this, more));
  }

  public Line styled(Style added) {
    var restyled = new ArrayList<Span>();
    for (Span span : spans) {
      var styles = EnumSet.of(added);
      styles.addAll(span.styles());
      restyled.add(new Span(span.text(), styles));
    }
    return new Line(restyled);
  }

  /** The part between two indexes of {@link #text}. */
  public Line slice(int from, int to) {
    var part = new ArrayList<Span>();
    int offset = 0;
    for (Span span : spans) {
      int length = span.text().length();
      if (offset < to && offset + length > from) {
        String kept =
            span.text().substring(Math.max(0, from - offset), Math.min(length, to - offset));
        part.add(new Span(kept, span.styles()));
      }
      offset += length;
    }
    return new Line(part);
  }

  public String text() {
    return spans.stream().map(Span::text).collect(joining());
  }

  public boolean isEmpty() {
    return spans.isEmpty();
  }

  String ansi(boolean colour) {
    var ansi = new StringBuilder();
    for (Span span : spans) {
      String codes =
          span.styles().stream()
              .filter(style -> colour || !style.isColour())
              .sorted()
              .map(style -> String.valueOf(style.code()))
              .collect(joining(";"));
      ansi.append(codes.isEmpty() ? span.text() : "\033[" + codes + "m" + span.text() + "\033[0m");
    }
    return ansi.toString();
  }
}
