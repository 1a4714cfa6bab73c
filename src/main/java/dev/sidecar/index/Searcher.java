package dev.sidecar.index;

import dev.sidecar.embedding.VectorFile;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Gathers one search's candidates from an open index, and has them ranked. */
record Searcher(Tables tables, Meanings meanings, boolean rewrite) {
  static final int CANDIDATES = 150;

  private static final int NAMESAKES = 200;
  private static final int TWINS = 3;

  /** Below this cosine, a symbol has nothing to do with the query. */
  private static final double UNRELATED = 0.12;

  List<Hit> search(Search search) {
    Question question = Question.of(search.query(), rewrite);
    // The vectors are scanned while SQLite works.
    CompletableFuture<List<VectorFile.Near>> nearest =
        search.signals() == Search.Signals.KEYWORDS || question.terms().isEmpty()
            ? CompletableFuture.completedFuture(List.of())
            : CompletableFuture.supplyAsync(
                () ->
                    meanings.nearest(
                        question.text(), (search.filter().isOpen() ? 3 : 30) * CANDIDATES),
                Thread.ofPlatform().daemon()::start);
    List<Tables.Scored> byKeyword =
        search.signals() == Search.Signals.MEANING
            ? List.of()
            : tables.holding(
                question.terms(), search.filter(), Math.max(CANDIDATES, search.limit()));
    List<Tables.Scored> byMeaning =
        nearest.join().stream()
            .filter(near -> near.cosine() > UNRELATED)
            .flatMap(near ->
                tables.withGist(near.fingerprint(), TWINS).stream()
                    .filter(search.filter()::allows)
                    .map(symbol -> new Tables.Scored(symbol, near.cosine())))
            .limit(CANDIDATES)
            .toList();
    var ranking = new Ranking(question);
    ranking.fuse(byKeyword, byMeaning);
    for (String name : question.names()) {
      ranking.favour(
          name,
          named(name).stream()
              .filter(symbol -> symbol.isCode() && search.filter().allows(symbol))
              .toList());
    }
    return ranking.best(search.limit());
  }

  /**
   * For {@code total}, {@code Cart.total} or {@code cart::total}: what comes before the name is a
   * container, a file or a folder.
   */
  List<Symbol> named(String qualified) {
    List<String> parts =
        List.of(qualified.strip().replaceFirst("\\(.*\\)$", "").split("\\.|::|#", -1));
    List<Symbol> all = tables.named(parts.getLast(), parts.size() > 1 ? -1 : NAMESAKES);
    if (parts.size() == 1) {
      return all;
    }
    String owner = Terms.key(parts.get(parts.size() - 2));
    List<Symbol> members =
        all.stream()
            .filter(symbol -> Terms.key(symbol.container().replaceFirst(".*\\.", "")).equals(owner))
            .toList();
    return !members.isEmpty()
        ? members
        : all.stream()
            .filter(symbol ->
                Places.nearest(symbol.path()).stream().map(Terms::key).anyMatch(owner::equals))
            .toList();
  }
}
