package dev.sidecar.context;

import dev.sidecar.agent.conversation.Tokens;
import dev.sidecar.base.Stems;
import dev.sidecar.index.CodeIndex;
import dev.sidecar.index.Hit;
import dev.sidecar.index.Search;
import dev.sidecar.workspace.Workspace;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Chooses the files to read before the model is asked. The smallest models do not look before they
 * write: they make up what a file holds.
 *
 * @param wanted whether the agent could read a file unasked, and has not yet
 */
public record ReadAhead(Workspace workspace, CodeIndex index, Predicate<String> wanted) {
  private static final int FILES_SEARCHED = 20_000;
  private static final double SHARE_OF_BEST = 0.3;

  /**
   * Those that the message names come first. Together they take at most an eighth of the window.
   */
  public List<String> choose(String message, List<Path> named, int most, int window) {
    var chosen = new ArrayList<String>();
    long room = (long) (window / 8 * Tokens.CHARACTERS_EACH);
    for (String path :
        Stream.concat(located(named), found(message, 2 * most)).distinct().toList()) {
      File file = workspace.root().resolve(path).toFile();
      if (chosen.size() < most && file.isFile() && file.length() <= room && wanted.test(path)) {
        chosen.add(path);
        room -= file.length();
      }
    }
    return chosen;
  }

  /** People write settings.py for shop/conf/settings.py, which is clear if there is only one. */
  private Stream<String> located(List<Path> named) {
    List<String> all =
        named.stream().allMatch(Files::exists) ? List.of() : workspace.files(FILES_SEARCHED);
    return named.stream()
        .flatMap(path -> {
          String shown = workspace.show(path);
          List<String> namesakes = all.stream().filter(each -> each.endsWith("/" + shown)).toList();
          return Files.exists(path) || namesakes.size() != 1
              ? Stream.of(shown)
              : namesakes.stream();
        });
  }

  private Stream<String> found(String message, int limit) {
    if (!index.isEnabled() || Stems.of(message).isEmpty()) {
      return Stream.empty();
    }
    List<Hit> hits = index.search(new Search(message, limit));
    return hits.stream()
        .filter(hit -> hit.score() >= SHARE_OF_BEST * hits.getFirst().score())
        .map(hit -> hit.symbol().path());
  }
}
