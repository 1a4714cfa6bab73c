package dev.sidecar.tools.shell;

import static java.util.Objects.requireNonNull;

import dev.sidecar.base.Resources;
import dev.sidecar.workspace.shell.ShellWords;
import dev.sidecar.workspace.text.TextFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What is known of build tools and test runners, from {@code toolchains.json}. */
final class Toolchains {
  private static final JsonNode TABLE = Resources.json(Toolchains.class, "toolchains.json");
  private static final Pattern SLOT = Pattern.compile("\\{(\\w+)}");
  private static final int LARGEST_SIGN = 1 << 20;

  private Toolchains() {}

  static boolean isBuild(String command) {
    Set<String> builders =
        TABLE.path("builders").valueStream().map(JsonNode::asString).collect(Collectors.toSet());
    return ShellWords.commands(command).stream()
        .flatMap(List::stream)
        .anyMatch(word -> builders.contains(word.substring(word.lastIndexOf('/') + 1)));
  }

  /**
   * The command that runs the project's tests, or those of one {@code file} if that is not empty.
   */
  static Optional<String> testCommand(Path root, String file) {
    return TABLE
        .path("runners")
        .valueStream()
        .filter(runner -> !runner.has("needs") || shows(root, runner.path("needs")))
        .filter(runner -> runner.path("signs").valueStream().anyMatch(sign -> shows(root, sign)))
        .findFirst()
        .map(runner -> fill(template(runner, file), root, file));
  }

  /** A file's name as one argument, which no program takes for an option. */
  static String argument(String file) {
    return ShellWords.quote(file.startsWith("-") ? "./" + file : file);
  }

  private static String template(JsonNode runner, String file) {
    return file.isEmpty()
        ? runner.path("all").asString()
        : runner.path("oneIn").path(folder(file)).asString(runner.path("one").asString());
  }

  private static String fill(String template, Path root, String file) {
    String name = file.substring(file.lastIndexOf('/') + 1).replaceFirst("\\.\\w+$", "");
    return SLOT.matcher(template)
        .replaceAll(slot ->
            Matcher.quoteReplacement(
                switch (requireNonNull(slot.group(1))) {
                  case "file" -> argument(file);
                  case "name" -> argument(name);
                  case "folder" ->
                      argument(
                          "./" + (Files.isDirectory(root.resolve(file)) ? file : folder(file)));
                  case "python" -> python(root);
                  default -> throw new IllegalArgumentException(template);
                }));
  }

  private static String folder(String file) {
    return file.substring(0, Math.max(0, file.lastIndexOf('/')));
  }

  private static String python(Path root) {
    return Stream.of(".venv/bin/python", "venv/bin/python")
        .filter(python -> Files.isExecutable(root.resolve(python)))
        .findFirst()
        .orElse("python3");
  }

  private static boolean shows(Path root, JsonNode sign) {
    String glob = sign.path(0).asString();
    Path folder = root.resolve(folder(glob));
    try (var files = Files.newDirectoryStream(folder, glob.substring(glob.lastIndexOf('/') + 1))) {
      for (Path file : files) {
        if (Files.isRegularFile(file) && (!sign.has(1) || holds(file, sign.path(1).asString()))) {
          return true;
        }
      }
      return false;
    } catch (IOException _) {
      return false; // No such folder.
    }
  }

  private static boolean holds(Path file, String regex) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return Pattern.compile(regex)
          .matcher(TextFile.decode(in.readNBytes(LARGEST_SIGN)).text())
          .find();
    }
  }
}
