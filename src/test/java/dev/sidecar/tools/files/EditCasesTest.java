package dev.sidecar.tools.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import dev.sidecar.testing.BenchTest;
import java.nio.charset.Charset;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Model-labelled edits, each with the exact bytes that it must leave. */
class EditCasesTest extends BenchTest {
  static Stream<Arguments> applied() {
    return Stream.of(
        argumentSet("inside a line", "port: 80 # web\n", "80", "8443", "port: 8443 # web\n"),
        argumentSet(
            "LF quoted from CRLF",
            "@echo off\r\ncd app\r\nstart\r\n",
            "cd app\nstart",
            "cd srv\ncls\nstart",
            "@echo off\r\ncd srv\r\ncls\r\nstart\r\n"),
        argumentSet(
            "CRLF quoted from CRLF",
            "cd app\r\nstart\r\n",
            "app\r\nstart",
            "srv\r\nstop",
            "cd srv\r\nstop\r\n"),
        argumentSet(
            "CRLF quoted from LF",
            "cd app\nstart\n",
            "app\r\nstart",
            "srv\r\nstop",
            "cd srv\nstop\n"),
        argumentSet(
            "mixed ends",
            "mon\ntue\r\nwed\rthu\n",
            "tue\nwed",
            "TUE\nWED",
            "mon\nTUE\r\nWED\rthu\n"),
        argumentSet("BOM", "\uFEFFsku,qty\n", "sku", "item", "\uFEFFitem,qty\n"),
        argumentSet("unterminated last line", "v1\nv2", "v2", "v3", "v1\nv3"),
        argumentSet(
            "blanks elsewhere",
            "\n\t \nlevel 1 \n\n\n",
            "level 1",
            "level 2",
            "\n\t \nlevel 2 \n\n\n"),
        argumentSet(
            "spaces quoted from tabs",
            "all:\n\tcc main.c\n\tstrip a.out\n",
            "    cc main.c\n    strip a.out",
            "    cc -O2 main.c\n    strip a.out",
            "all:\n\tcc -O2 main.c\n\tstrip a.out\n"),
        argumentSet(
            "quoted too shallow",
            "jobs:\n  lint:\n    os: linux\n",
            "lint:\n  os: linux",
            "lint:\n  os: mac\n\ntest:\n  os: bsd",
            "jobs:\n  lint:\n    os: mac\n\n  test:\n    os: bsd\n"),
        argumentSet(
            "the line after a loose match",
            "do\n  open\n  read\n  close\n",
            "open\nread\n",
            "open\nscan\n",
            "do\n  open\n  scan\n  close\n"),
        argumentSet(
            "exact before loose",
            "  lock\n  free\nlock\nfree\n",
            "lock\nfree",
            "lock\nwait",
            "  lock\n  free\nlock\nwait\n"),
        argumentSet(
            "unquoted trailing blanks",
            "FROM t \t\nWHERE x\n",
            "FROM t\nWHERE x",
            "FROM u\nWHERE y",
            "FROM u\nWHERE y\n"),
        argumentSet(
            "curly in the file",
            "Press “Save”.\nOr “Quit”.\n",
            "Press \"Save\".",
            "Press Enter.",
            "Press Enter.\nOr “Quit”.\n"),
        argumentSet(
            "curly in the search", "mode = 'r'\n", "mode = ‘r’", "mode = 'w'", "mode = 'w'\n"),
        argumentSet(
            "numbers in the search",
            "init\nload\nsave\n",
            "2 | load\n3 | save",
            "fetch\nstore",
            "init\nfetch\nstore\n"),
        argumentSet(
            "numbers in both",
            "init\nload\nsave\n",
            "2\tload\n3\tsave",
            "2\tfetch\n3\tsave",
            "init\nfetch\nsave\n"),
        argumentSet(
            "numbers that are content",
            "7\tgold\n8\ttin\n",
            "7\tgold\n8\ttin",
            "7\tgold\n8\tzinc",
            "7\tgold\n8\tzinc\n"),
        argumentSet(
            "replacement syntax", "echo ARG\n", "ARG", "$1 $& $$ \\1 $`", "echo $1 $& $$ \\1 $`\n"),
        argumentSet("regex syntax", "fooo\nfo+\n", "fo+", "bar", "fooo\nbar\n"),
        argumentSet("entities", "x < y\nx &lt; y\n", "x &lt; y", "x &gt; y", "x < y\nx &gt; y\n"),
        argumentSet("removal", "use a;\nuse b;\nuse c;\n", "use b;\n", "", "use a;\nuse c;\n"));
  }

  @ParameterizedTest
  @MethodSource
  void applied(String before, String search, String replace, String after) throws Exception {
    sandbox.write("f", before);
    bench.ok("edit_file", "path", "f", "search", search, "replace", replace);
    assertThat(path("f")).hasBinaryContent(after.getBytes(UTF_8));
  }

  static Stream<Arguments> keepsTheEncoding() {
    return Stream.of(
        argumentSet("UTF-16LE", UTF_16LE, "\uFEFF; größe\r\n"),
        argumentSet("UTF-16BE", UTF_16BE, "\uFEFF; größe\n"),
        argumentSet("Latin-1", ISO_8859_1, "; größe\n"),
        argumentSet("UTF-8 with a broken byte", ISO_8859_1, "; gr\u00c3\u00b6\u00c3e\n"));
  }

  @ParameterizedTest
  @MethodSource
  void keepsTheEncoding(Charset charset, String head) throws Exception {
    sandbox.write("f", (head + "dpi=96").getBytes(charset));
    bench.ok("edit_file", "path", "f", "search", "96", "replace", "144");
    assertThat(path("f")).hasBinaryContent((head + "dpi=144").getBytes(charset));
  }

  static Stream<Arguments> refused() {
    return Stream.of(
        argumentSet("twice", "flush\nsync\nflush\n", "flush", "2 places (lines 1, 3)"),
        argumentSet("twice, loosely", "  lock\n  free\n\tlock\n\tfree\n", "lock\nfree", "2 places"),
        argumentSet("overlapping", "ababa\n", "aba", "2 places"),
        argumentSet("absent", "north\n", "quux", "not found"),
        argumentSet(
            "nearly",
            "pool.max_connections = 64\n",
            "pool.max_connections = 32",
            "max_connections = 64"),
        argumentSet("empty", "north\n", "", "search is empty"),
        argumentSet("blank", "north\n\nsouth\n", "  ", "was not changed"),
        argumentSet("binary", "\0asm\1export", "export", "binary"));
  }

  @ParameterizedTest
  @MethodSource
  void refused(String content, String search, String reason) throws Exception {
    sandbox.write("f", content);
    assertThat(bench.refused("edit_file", "path", "f", "search", search, "replace", "new"))
        .contains(reason);
    assertThat(sandbox.read("f")).isEqualTo(content);
  }

  @Test
  void withinChoosesOneMatchAndReplaceAllTakesTheRest() throws Exception {
    sandbox.write("f", "[a]\non\n[b]\non\n[c]\non\n");
    bench.ok("edit_file", "path", "f", "search", "on", "replace", "off", "within", "[b]");
    bench.ok("edit_file", "path", "f", "search", "on", "replace", "up", "replace_all", true);
    assertThat(sandbox.read("f")).isEqualTo("[a]\nup\n[b]\noff\n[c]\nup\n");
  }
}
