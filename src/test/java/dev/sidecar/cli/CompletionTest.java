package dev.sidecar.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidecar.testing.Cli;
import dev.sidecar.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompletionTest {
  @TempDir Path scratch;

  @Test
  void bashCompletesCommandsOptionsAndValues() throws Exception {
    assertThat(complete("sup")).containsExactly("supersede");
    assertThat(complete("run --base")).containsExactly("--base-url");
    assertThat(complete("recall --type le")).containsExactly("lesson");
  }

  private List<String> complete(String typed) throws Exception {
    var project = new Sandbox(scratch);
    project.write("script", Cli.run(project, "completion").out());
    String session =
        """
        source ./script
        COMP_LINE="sidecar $1"; COMP_WORDS=($COMP_LINE); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _complete_sidecar 2>/dev/null
        printf '%s\\n' "${COMPREPLY[@]}"
        """;
    Process bash =
        new ProcessBuilder("bash", "-c", session, "bash", typed)
            .directory(project.root().toFile())
            .start();
    return new String(bash.getInputStream().readAllBytes(), UTF_8).lines().toList();
  }
}
