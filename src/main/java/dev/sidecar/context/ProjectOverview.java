package dev.sidecar.context;

import dev.sidecar.base.Texts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The names at the top of the project, so that a model need not guess its first path. */
public final class ProjectOverview {
  private static final int MOST_CHARACTERS = 400;
  private static final int MOST_SCANNED = 2_000;

  private ProjectOverview() {}

  public static String of(Path root) {
    List<String> names;
    try (Stream<Path> entries = Files.list(root)) {
      names =
          entries
              .limit(MOST_SCANNED)
              .map(entry -> entry.getFileName() + (Files.isDirectory(entry) ? "/" : ""))
              .filter(name -> !name.startsWith("."))
              .sorted(
                  Comparator.comparing((String name) -> !name.endsWith("/"))
                      .thenComparing(Comparator.naturalOrder()))
              .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    String listed =
        names.isEmpty() ? "no files yet" : Texts.oneLine(String.join(", ", names), MOST_CHARACTERS);
    return "[The project's root holds: " + listed + "]";
  }
}
