package dev.sidecar.workspace.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TerminalScriptTest {
  @Test
  void aLaterCommandStillKnowsItsFolder(@TempDir Path scratch) throws Exception {
    Path folder = scratch.toRealPath();
    Path command = Files.writeString(folder.resolve("command"), "echo \"[$PWD] [$GONE] [$NEW]\"");
    // What an earlier command leaves has no PWD.
    String script =
        TerminalScript.of(
            command,
            folder.resolve("state"),
            folder,
            Map.of("PWD", "/", "GONE", "1"),
            Map.of("NEW", "2"));
    var builder = new ProcessBuilder("/bin/sh", "-c", script);
    builder.environment().put("GONE", "1");

    assertThat(builder.start().inputReader().readAllAsString()).contains("[" + folder + "] [] [2]");
  }
}
