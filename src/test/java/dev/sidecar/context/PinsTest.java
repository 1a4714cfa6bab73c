package dev.sidecar.context;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidecar.testing.AgentFixture;
import dev.sidecar.testing.Cli;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PinsTest extends AgentFixture {
  private static String numbered(int lines) {
    return IntStream.rangeClosed(1, lines)
        .mapToObj("this is line <%d> of a long file\n"::formatted)
        .collect(joining());
  }

  @Test
  void aPinLastsAcrossConversations_withTheFilesCurrentText_untilUnpinned() {
    assertThat(run("@pin:notes.txt").status()).isZero();
    assertThat(model.requests).isEmpty();
    project.write("notes.txt", "gamma");

    run("Hello.");
    assertThat(model.seen(0)).contains("gamma").doesNotContain("alpha");
    assertThat(Cli.run(project, "run", "/memories").out()).contains("notes.txt");

    Cli.run(project, "run", "/memories unpin notes.txt");
    run("Again.", "--continue");
    assertThat(model.seen(1)).doesNotContain("gamma");
  }

  @Test
  void headingsFilter_andBoostsOrder() {
    project
        .write("api.md", "## Errors\nERRORS\n### Codes\nCODES\n## Other\nOTHER\n")
        .write("u.ts", "// ## Error Handling\nHANDLE\n// ## Rest\nREST\n");
    run("/memories pin api.md#errors");
    run("/memories pin u.ts#Error Handling 2.5");

    run("Hello.");

    assertThat(model.seen(0))
        .containsSubsequence("HANDLE", "ERRORS", "CODES")
        .doesNotContain("OTHER", "REST");
    assertThat(Cli.run(project, "run", "@pin:api.md#Missing").err()).contains("no heading Missing");
  }

  @Test
  void aPinIsWholeWhenItFits_survivesCompaction_andIsShortenedWhenItDoesNot() {
    project
        .write("long.txt", numbered(600))
        .write(".vscode/settings.json", "{\"sidecar.pinnedContext\": [\"long.txt\"]}");
    run("Hello. " + "Some words. ".repeat(200));
    run("/compact", "--continue");
    run("Again.", "--continue");
    assertThat(model.seen(-1)).contains("<300>");

    model.window(6000);
    assertThat(run("Hello.").err()).contains("long.txt (shortened)");
    assertThat(model.seen(-1)).contains("<50>", "<571>").doesNotContain("<300>");
  }

  @Test
  void secretsInPinsAndInstructionsAreMasked_andAreNoNewsInTheNextTurn() {
    String token = "ghp_" + "a1B2".repeat(9);
    project.write("notes.txt", "pinned " + token).write("SIDECAR.md", "Deploy with " + token);
    run("@pin:notes.txt");

    run("Hello.");
    run("Again.", "--continue");

    assertThat(model.seen(-1))
        .containsOnlyOnce("pinned [secret masked]")
        .containsOnlyOnce("Deploy with [secret masked]")
        .doesNotContain(token);
  }

  @Test
  void sideCarsPinsAreRead_andItsFileIsNeverChanged() {
    String theirs =
        "[{\"id\": \"abc\", \"path\": \"notes.txt\", \"boost\": 1, \"content\": \"stale\"}]";
    project.write(".sidecar/pins.json", theirs);
    run("Hello.");
    run("/memories unpin notes.txt");
    run("Hello.");

    assertThat(model.seen(0)).contains("alpha").doesNotContain("stale");
    assertThat(model.seen(1)).doesNotContain("alpha");
    assertThat(project.read(".sidecar/pins.json")).isEqualTo(theirs);
  }

  @Test
  void aFolderGivesOnlyWhatIsInScope() {
    project
        .write(".sidecarignore", "\uFEFF# built\r\nsrc/api/gen/\r\nhidden/\r\n")
        .write("hidden/h.ts", "x")
        .write("src/api/a.ts", "F-kept")
        .write("src/api/b.css", "F-pattern")
        .write("src/api/big.ts", "F-big" + "x".repeat(200))
        .write("src/api/gen/g.ts", "F-ignored")
        .write("src/api/d/e/deep.ts", "F-deep")
        .write("src/web/w.ts", "F-root")
        .write("src/api/y.ts", "F-second")
        .write("src/api/z.ts", "F-third")
        .write(
            ".vscode/settings.json",
            """
            {"sidecar.filePatterns": ["**/*.ts"], "sidecar.workspaceRoots": ["src/api", "/someone/elses"],
             "sidecar.maxFiles": 2, "sidecar.maxTraversalDepth": 2, "sidecar.maxFileSizeBytes": 100}\
            """);

    run("Look at @folder:src");
    run("@pin:src and look");

    for (int request = 0; request < 2; request++) {
      assertThat(
              Pattern.compile("F-\\w+")
                  .matcher(model.seen(request))
                  .results()
                  .map(MatchResult::group))
          .containsExactly("F-kept", "F-second");
      assertThat(model.seen(request)).doesNotContain("hidden");
    }
  }

  @Test
  void aLargeAttachedFileGivesItsStartAndEnd() {
    project.write("long.txt", numbered(3000));

    Cli.Run run = run("See @file:long.txt and @file:gone.txt");

    assertThat(model.seen(0))
        .contains("<1>", "<50>", "<2971>", "<3000>")
        .doesNotContain("<51>", "<2970>");
    assertThat(run.err()).contains("no file gone.txt");
  }
}
