package dev.sidecar.tools.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidecar.testing.BenchTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunTestsTest extends BenchTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          package.json | {"scripts": {"test": "jest"}} | npm test
          Cargo.toml | [package] | cargo test
          go.mod | module m | go test ./...
          pom.xml | <project/> | mvn -B test
          tests/test_a.py | def test_a(): pass | -m pytest -q
          test_a.py | import unittest | -m unittest
          """)
  void theRunnerFollowsFromTheProjectsFiles(String file, String content, String command)
      throws Exception {
    sandbox.write(file, content);
    assertThat(Toolchains.testCommand(sandbox.root(), "").orElseThrow()).endsWith(command);
    sandbox.write(file, "\uFEFF" + content + "\r\n");
    assertThat(Toolchains.testCommand(sandbox.root(), "").orElseThrow()).endsWith(command);
  }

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
