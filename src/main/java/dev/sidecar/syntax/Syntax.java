package dev.sidecar.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidecar.config.Folders;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.treesitter.TSInputEncoding;
import org.treesitter.TSLanguage;
import org.treesitter.TSNode;
import org.treesitter.TSParser;
import org.treesitter.TSQuery;
import org.treesitter.TSQueryCapture;
import org.treesitter.TSQueryCursor;
import org.treesitter.TSQueryMatch;
import org.treesitter.TSReader;
import org.treesitter.TSTree;

/**
 * Parses text, from any thread. Creating one loads nothing. A native node that is used after its
 * tree is closed crashes the JVM, so each method copies its result out and closes the tree.
 */
public final class Syntax {
  private static final int MAX_MEGABYTES = 8;
  private static final int CHUNK_BYTES = 16 * 1024;
  private static final int QUERIED_PER_LIMIT = 512 * 1024;

  private final Folders folders;
  private final Duration limit;

  private interface Reader<T> {
    T read(TSLanguage grammar, TSNode root, byte[] source);
  }

  public Syntax(Folders folders) {
    this(folders, Duration.ofSeconds(10));
  }

  /** Gives up on a parse that takes longer than {@code limit}. */
  public Syntax(Folders folders, Duration limit) {
    this.folders = folders;
    this.limit = limit;
  }

  public Parsed<List<SyntaxError>> errors(Language language, String text) {
    return parse(
        language, text, after(limit), (_, root, source) -> SyntaxError.under(root, source));
  }

  /** The whole tree. For large files, {@link #query} is several times faster. */
  public Parsed<Node> tree(Language language, String text) {
    return parse(language, text, after(limit), (_, root, source) -> Node.copy(root, source));
  }

  /**
   * The matches of a tree-sitter query, which is compiled on its first use. A long text gets more
   * time.
   */
  public Parsed<List<QueryMatch>> query(Language language, String text, String query) {
    BooleanSupplier late = after(limit.multipliedBy(1 + text.length() / QUERIED_PER_LIMIT));
    Parsed<List<QueryMatch>> found =
        parse(
            language,
            text,
            late,
            (grammar, root, source) ->
                matches(Grammars.query(grammar, query), root, text, source, late));
    return late.getAsBoolean() ? new Parsed.Unavailable<>("parsing took too long") : found;
  }

  private static BooleanSupplier after(Duration time) {
    long deadline = System.nanoTime() + time.toNanos();
    return () -> System.nanoTime() - deadline > 0;
  }

  private <T> Parsed<T> parse(
      Language language, String text, BooleanSupplier late, Reader<T> reader) {
    byte[] source = text.getBytes(UTF_8);
    if (source.length > MAX_MEGABYTES << 20) {
      return new Parsed.Unavailable<>("the text is larger than " + MAX_MEGABYTES + " MB");
    }
    TSLanguage grammar = Grammars.of(language, folders).orElse(null);
    if (grammar == null) {
      return new Parsed.Unavailable<>(
          "the " + language.name() + " parser does not run on this platform");
    }
    TSReader chunks =
        (buffer, offset, _) -> {
          int length = Math.clamp((long) source.length - offset, 0, buffer.length);
          System.arraycopy(source, Math.min(offset, source.length), buffer, 0, length);
          return length;
        };
    try (var parser = new TSParser()) {
      parser.setLanguage(grammar);
      try (TSTree tree =
          parser.parseWithOptions(
              new byte[CHUNK_BYTES],
              null,
              chunks,
              TSInputEncoding.TSInputEncodingUTF8,
              _ -> late.getAsBoolean())) {
        return tree == null
            ? new Parsed.Unavailable<>("parsing took too long")
            : new Parsed.Done<>(reader.read(grammar, tree.getRootNode(), source));
      }
    }
  }

  private static List<QueryMatch> matches(
      TSQuery query, TSNode root, String text, byte[] source, BooleanSupplier late) {
    var matches = new ArrayList<QueryMatch>();
    var nodes = new Captures(source);
    List<String> names =
        IntStream.range(0, query.getCaptureCount()).mapToObj(query::getCaptureNameForId).toList();
    try (var cursor = new TSQueryCursor()) {
      // Without the text, a predicate such as #eq? matches nothing.
      cursor.execWithOptions(query, root, text, _ -> late.getAsBoolean());
      for (var match = new TSQueryMatch(); cursor.nextMatch(match); ) {
        var captures = new LinkedHashMap<String, List<Node>>();
        for (TSQueryCapture capture : match.getCaptures()) {
          captures
              .computeIfAbsent(names.get(capture.getIndex()), _ -> new ArrayList<>(1))
              .add(nodes.copy(capture.getNode()));
        }
        matches.add(new QueryMatch(match.getPatternIndex(), captures));
      }
    }
    return matches;
  }
}
