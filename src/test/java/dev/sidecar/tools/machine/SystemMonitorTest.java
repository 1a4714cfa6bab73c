package dev.sidecar.tools.machine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidecar.testing.Calls;
import dev.sidecar.testing.FakePrograms;
import dev.sidecar.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SystemMonitorTest {

  private Sandbox project;
  private FakePrograms programs;

  @BeforeEach
  void emptyPath(@TempDir Path scratch) throws IOException {
    project = new Sandbox(scratch);
    programs = new FakePrograms(project);
  }

  @Test
  void itReportsTheMachineAndTheGpuUnlessToldNotTo() throws IOException {
    programs.script("nvidia-smi", "echo 'Card, 10 MiB, 8192 MiB, 3 %'");

    assertThat(monitor())
        .containsPattern("CPU: %s cores?, ".formatted(Runtime.getRuntime().availableProcessors()))
        .containsPattern("RAM: [\\d.]+ [MG]B \\w+ of [\\d.]+ [MG]B")
        .contains("Card, 10 MiB, 8192 MiB");
    assertThat(monitor("include_gpu", false)).doesNotContain("GPU");
  }

  @Test
  void aGpuThatCannotBeMeasuredIsNotCalledAbsent() throws IOException {
    assertThat(monitor()).contains("GPU: not measured", "on PATH");

    programs.script("nvidia-smi", "exit 9");
    assertThat(monitor()).contains("nvidia-smi failed");
  }

  private String monitor(Object... arguments) {
    return Calls.call(
        List.of(new SystemMonitor(project.root(), project.environment())),
        "system_monitor",
        arguments);
  }
}
