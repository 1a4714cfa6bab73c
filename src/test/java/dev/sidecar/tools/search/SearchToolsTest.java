package dev.sidecar.tools.search;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidecar.testing.BenchTest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SearchToolsTest extends BenchTest {
  private String grep(String pattern) throws Exception {
    return bench.ok("grep", "pattern", pattern);
  }

  @Test
  void grepTakesTextOrARegexInFilesAsPeopleSaveThem() throws Exception {
    sandbox
        .write("a.py", "\uFEFFrun(x)\r\nstop\r\n")
        .write("b.ini", "\uFEFFgo\r\nrun(y)\r\n".getBytes(UTF_16LE));
    assertThat(grep("run(")).isEqualTo("a.py:1:run(x)\nb.ini:2:run(y)");
    assertThat(grep("run(x)")).isEqualTo("a.py:1:run(x)");
    assertThat(grep("(?i)^RUN.*\\)$")).hasLineCount(2);
    assertThat(bench.ok("grep", "pattern", "run", "path", "*.ini")).isEqualTo("b.ini:2:run(y)");
  }

  @Test
  void grepShowsNothingSecretIgnoredOrLinked() throws Exception {
    sandbox
        .write(".gitignore", "\uFEFFout/\r\n# logs\r\n*.log\r\n!keep.log\r\n")
        .write(".sidecarignore", "private\n");
    Stream.of(
            ".env",
            "tls/server.key",
            "out/a",
            "a.log",
            "keep.log",
            "private/a",
            "node_modules/a",
            ".git/config",
            "../outside/a")
        .forEach(name -> sandbox.write(name, "needle\n"));
    Files.createSymbolicLink(path("folder"), Path.of("../outside"));
    Files.createSymbolicLink(path("file"), Path.of(".env"));
    assertThat(grep("needle")).isEqualTo("keep.log:1:needle");
    assertThat(grep("absent")).contains("No matches", "4 files");
  }

  @Test
  void longLinesAndLongListsAreCutAndSaySo() throws Exception {
    sandbox
        .write("min.js", "a".repeat(100_000) + "needle" + "b".repeat(100_000))
        .write("many", "hit\n".repeat(999));
    assertThat(grep("needle")).contains("…a", "aneedleb", "b…").hasSizeLessThan(300);
    assertThat(grep("hit")).contains("Only the first 200");
  }

  @ParameterizedTest
  @ValueSource(strings = {"(a+)+$", "((a{999}){999}){999}"})
  void aCostlyRegexStillAnswers(String pattern) throws Exception {
    sandbox.write("f", "a".repeat(5000) + "!");
    assertThat(grep(pattern)).startsWith("No matches");
  }

  @Test
  void filesAreFoundByGlobOrByPartOfTheName() throws Exception {
    Stream.of("src/a.ts", "src/ui/[id].tsx", "b.ts", "node_modules/c.ts")
        .forEach(name -> sandbox.write(name, ""));
    assertThat(bench.ok("search_files", "pattern", "*.ts")).isEqualTo("b.ts\nsrc/a.ts");
    assertThat(bench.ok("search_files", "pattern", "./src/**/*.{ts,tsx}"))
        .isEqualTo("src/a.ts\nsrc/ui/[id].tsx");
    assertThat(bench.ok("search_files", "pattern", "[ID].tsx")).isEqualTo("src/ui/[id].tsx");
  }

  @Test
  void aListingMarksFoldersAndWhatIsIgnored() throws Exception {
    sandbox.write("src/a", "").write("node_modules/b", "").write(".git/HEAD", "");
    assertThat(bench.ok("list_directory")).isEqualTo("node_modules/ (ignored)\nsrc/");
    assertThat(bench.refused("list_directory", "path", "src/a")).contains("read_file");
  }
}
