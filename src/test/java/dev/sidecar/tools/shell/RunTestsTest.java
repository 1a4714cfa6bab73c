package dev.sidecar.tools.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidecar.testing.BenchTest;
import org.junit.jupiter.api.Test;

class RunTestsTest extends BenchTest {
  @Test
  void withNoRunnerTheModelIsAskedForACommand() throws Exception {
    assertThat(bench.refused("run_tests")).contains("Give the test command");
  }

  @Test
  void runsAtTheRootAndAFileNameStaysText() throws Exception {
    sandbox.write("sub/a $(b); c", "content");
    bench.sh("cd sub");
    assertThat(bench.ok("run_tests", "command", "cat", "file", "sub/a $(b); c"))
        .startsWith("content\n");
  }
}
