package dev.sidecar.workspace.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidecar.testing.BenchTest;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DiscardRiskTest extends BenchTest {
  @BeforeEach
  void leaveWorkUncommitted() {
    sandbox
        .write("edited", "1")
        .write("clean", "1")
        .committed()
        .write("edited", "2")
        .write("untracked", "1");
    sandbox.git("config", "alias.wipe", "reset --hard");
  }

  private List<DiscardRisk> risks(String line) {
    return DiscardRisk.of(line, sandbox.root(), sandbox.environment()).risks();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          git reset --hard | edited
          git checkout . | edited
          git checkout HEAD -- edited | edited
          git restore edited clean | edited
          git switch -f other | edited
          git clean -fd | untracked
          true && env A=1 git -C . reset --hard | edited
          sh -c "git reset --hard" | edited
          git wipe | edited
          git stash; git stash drop | edited
          """)
  void namesWhatWouldBeLost(String line, String file) {
    assertThat(risks(line)).flatMap(DiscardRisk::files).containsExactly(file);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git status",
        "git checkout -b next",
        "git restore clean",
        "git restore --staged edited",
        "git clean -nd",
        "git stash",
        "echo git reset --hard",
        "git commit -m 'no git reset --hard'"
      })
  void harmlessCommandsAreNoRisk(String line) {
    assertThat(risks(line)).isEmpty();
  }

  @Test
  void whereTheFolderIsUnknownItStillAsks() {
    sandbox.committed();
    assertThat(risks("git reset --hard")).isEmpty();
    assertThat(risks("cd $OTHER && git reset --hard")).hasSize(1);
  }
}
