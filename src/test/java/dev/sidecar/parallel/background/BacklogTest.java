package dev.sidecar.parallel.background;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidecar.testing.Sandbox;
import dev.sidecar.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BacklogTest {
  private Sandbox project;
  private Backlog backlog;

  @BeforeEach
  void makeProject(@TempDir Path scratch) {
    project = new Sandbox(scratch);
    backlog = new Backlog(new Workspace(project.folders()).resolve("backlog.md"));
  }

  @Test
  void findsOpenTasksWithTheirDetailsAndNoExamples() throws IOException {
    project.write(
        "backlog.md",
        """
        # Backlog
        - [x] Done
          - [ ] Left over
        * [ ] First
          in two lines

        <!--
        - [ ] Put off
        -->
        ```
        - [ ] An example
        ```
        1. [] Second
        - [link](somewhere)
        """);
    assertThat(backlog.open()).containsExactly("Left over", "First\n  in two lines", "Second");
    assertThat(backlog.ticked("Gone")).isEmpty();
  }

  @Test
  void tickingChangesOneBoxAndNoOtherByte() throws IOException {
    var random = new Random(8);
    List<String> noise = List.of("", "# Title é", "- [X] old", "<!-- note -->", "text");
    for (int round = 0; round < 100; round++) {
      String end = random.nextBoolean() ? "\n" : "\r\n";
      var text = new StringBuilder(random.nextBoolean() ? "\uFEFF" : "");
      int tasks = 1 + random.nextInt(5);
      for (int task = 0; task < tasks; task++) {
        text.append("- [ ] task ")
            .append(task)
            .append(end)
            .append(noise.get(random.nextInt(noise.size())))
            .append(end);
      }
      project.write("backlog.md", text.toString());
      String chosen = "task " + random.nextInt(tasks);
      assertThat(backlog.open()).hasSize(tasks);
      assertThat(backlog.ticked(chosen).orElseThrow())
          .isEqualTo(text.toString().replace("[ ] " + chosen, "[x] " + chosen).getBytes(UTF_8));
    }
  }
}
