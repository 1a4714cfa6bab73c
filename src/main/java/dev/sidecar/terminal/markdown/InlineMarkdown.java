package dev.sidecar.terminal.markdown;

import static java.util.Objects.requireNonNull;

import dev.sidecar.terminal.screen.Line;
import dev.sidecar.terminal.screen.Style;
import java.util.ArrayList;
import java.util.Set;
import java.util.regex.Pattern;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.strikethrough.Strikethrough;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.node.Code;
import org.commonmark.node.Delimited;
import org.commonmark.node.Emphasis;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;

/** Emphasis, code and links within one line. */
final class InlineMarkdown {
  /** A longer line is data rather than prose, and is shown as it is. */
  static final int LONGEST = 4_000;

  /** One tilde is a home folder or "about", so striking takes two. */
  static final Extension STRIKETHROUGH =
      StrikethroughExtension.builder().requireTwoTildes(true).build();

  private static final Parser PARSER =
      Parser.builder().enabledBlockTypes(Set.of()).extensions(Set.of(STRIKETHROUGH)).build();

  private static final Pattern NAME_END = Pattern.compile("[\\w/*]\\z");
  private static final Pattern GLOB_REST = Pattern.compile("[./].*[/.,]|/");

  private InlineMarkdown() {}

  static Line render(String markdown) {
    Line line = markdown.length() > LONGEST ? Line.EMPTY : children(PARSER.parse(markdown));
    return line.isEmpty() ? Line.of(markdown) : line;
  }

  static Line children(Node parent) {
    var parts = new ArrayList<Line>();
    for (Node child = parent.getFirstChild(); child != null; child = child.getNext()) {
      parts.add(render(child));
    }
    return Line.join(parts);
  }

  private static Line render(Node node) {
    return switch (node) {
      case Text text -> Line.of(text.getLiteral());
      case HtmlInline html -> Line.of(html.getLiteral());
      case Code code -> Line.of(code.getLiteral(), Style.CYAN);
      case Delimited marked when isPartOfName(marked, node) -> {
        String mark = requireNonNull(marked.getOpeningDelimiter());
        yield Line.of(mark).then(children(node)).then(mark);
      }
      case Emphasis _ -> children(node).styled(Style.ITALIC);

      case StrongEmphasis _ -> children(node).styled(Style.BOLD);
      case Strikethrough _ -> children(node).styled(Style.STRUCK);
      case Link link -> link(children(node), link.getDestination());
      case Image image -> link(children(node), image.getDestination());
      default -> children(node);
    };
  }

  /** From a coding model, {@code __init__}, {@code a*b*c} and globs are not emphasis. */
  private static boolean isPartOfName(Delimited marked, Node node) {
    return "__".equals(marked.getOpeningDelimiter())
        || (node.getPrevious() instanceof Text before
            && NAME_END.matcher(before.getLiteral()).find())
        || (node.getFirstChild() instanceof Text inside
            && GLOB_REST.matcher(inside.getLiteral()).matches());
  }

  /** The address is always shown, so that a label cannot disguise it. */
  private static Line link(Line label, String address) {
    Line underlined = label.styled(Style.UNDERLINE);
    return label.text().equals(address)
        ? underlined
        : underlined.then(" (" + address + ")", Style.DIM);
  }
}
