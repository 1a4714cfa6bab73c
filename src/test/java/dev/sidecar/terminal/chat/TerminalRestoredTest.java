package dev.sidecar.terminal.chat;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidecar.testing.Processes;
import dev.sidecar.testing.Sandbox;
import dev.sidecar.testing.ScriptedModel;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the chat as a process of its own, on a pty that util-linux's {@code script} makes. */
@EnabledOnOs(OS.LINUX)
class TerminalRestoredTest {
  private static final String SHELL =
      """
      stty -g > before
      sh -c 'echo $$ > pid; exec "$JAVA" -XX:TieredStopAtLevel=1 --enable-native-access=ALL-UNNAMED dev.sidecar.cli.Main'
      echo $? > status
      stty -g > after
      """;

  @ParameterizedTest
  @CsvSource({"end of input, 0", "termination, 143"})
  void theTerminalIsLeftAsItWasFound(String ending, String status, @TempDir Path scratch)
      throws Exception {
    var project = new Sandbox(scratch).write("shown", "");
    try (var model = new ScriptedModel()) {
      model.serve(project);
      Process script = start(project);
      try {
        Processes.await("the chat is drawn", () -> shown(project).contains("% of"));
        if (ending.equals("termination")) {
          ProcessHandle.of(Long.parseLong(project.read("pid").strip())).orElseThrow().destroy();
        } else {
          script.getOutputStream().write('\004');
          script.getOutputStream().flush();
        }
        script.waitFor();
      } finally {
        script.descendants().forEach(ProcessHandle::destroyForcibly);
        script.destroyForcibly();
      }
    }
    assertThat(project.read("status").strip()).isEqualTo(status);
    assertThat(project.read("after")).isNotBlank().isEqualTo(project.read("before"));
    String shown = shown(project);
    assertThat(shown.lastIndexOf("\033[?2004l"))
        .as("paste mode is off")
        .isGreaterThan(shown.lastIndexOf("\033[?2004h"));
    assertThat(shown.lastIndexOf("\033[?25h"))
        .as("the cursor is shown")
        .isGreaterThan(shown.lastIndexOf("\033[?25l"));
    assertThat(shown).doesNotContain("Exception");
  }

  private static Process start(Sandbox project) throws IOException {
    var builder =
        new ProcessBuilder("script", "-qc", SHELL, "/dev/null")
            .directory(project.root().toFile())
            .redirectErrorStream(true)
            .redirectOutput(project.root().resolve("shown").toFile());
    project
        .variable("TERM", "xterm")
        .variable("JAVA", Path.of(System.getProperty("java.home"), "bin", "java").toString())
        .variable(
            "CLASSPATH",
            Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getProperty("java.class.path"))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(joining(File.pathSeparator)));
    builder.environment().clear();
    builder.environment().putAll(project.environment().variables());
    return builder.start();
  }

  /** The file may end in the middle of a character. */
  private static String shown(Sandbox project) {
    try {
      return Files.readString(project.root().resolve("shown"), StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
