package dev.sidecar.checks.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidecar.testing.Cli;
import dev.sidecar.testing.Sandbox;
import dev.sidecar.workspace.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChecklistTest {
  private Sandbox project;

  @BeforeEach
  void makeProject(@TempDir Path scratch) {
    project = new Sandbox(scratch);
  }

  private DeclaredCommands declared() {
    return new DeclaredCommands(project.configuration(), new Workspace(project.folders()));
  }

  private List<String> testsFor(String... changed) {
    return declared().checklist().testsFor(List.of(changed), "").stream()
        .map(Check::shown)
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          package.json         | {"scripts": {"test": "jest"}} | npm test
          Cargo.toml           | [package]                     | cargo test --no-fail-fast
          go.mod               | module m                      | go test ./...
          pom.xml              | <project/>                    | mvn -B test
          build.gradle.kts     | plugins { java }              | gradle cleanTest test
          tests/unit/test_a.py | def test_a(): pass            | python3 -m pytest --tb=short
          test_a.py            | import unittest               | python3 -m unittest
          Makefile             | test: all                     | make test
          """)
  void theRunnerFollowsFromTheProjectsFiles(String file, String content, String command) {
    for (String saved : List.of(content, "\uFEFF" + content + "\r\n")) {
      project.write(file, saved);
      assertThat(declared().checklist().whole(Kind.TESTS))
          .extracting(Check::shown)
          .containsExactly(command);
    }
  }

  @Test
  void aMonorepoUsesItsPackageManagerAndTheOwningPackage() {
    project
        .write("pnpm-lock.yaml", "")
        .write("package.json", "{\"scripts\": {\"test\": \"turbo test\"}}")
        .write("packages/my api/package.json", "{\"scripts\": {\"test\": \"vitest\"}}")
        .write("packages/my api/cart.test.ts", "")
        .write("packages/my api/order.test.ts", "import './cart'")
        .write("packages/my api/other.test.ts", "")
        .write("packages/bare/package.json", "{}")
        .write("tools/go.mod", "module tools")
        .write("tools/gen/gen_test.go", "");
    assertThat(testsFor("packages/my api/cart.ts", "tools/gen/main.go"))
        .containsExactly(
            "cd 'packages/my api' && pnpm test --run cart.test.ts order.test.ts",
            "cd tools && go test ./gen");
    assertThat(testsFor("packages/my api/cart.ts", "packages/my api/untested.ts"))
        .containsExactly("cd 'packages/my api' && pnpm test --run");
    assertThat(testsFor("packages/bare/a.ts")).containsExactly("pnpm test");
    assertThat(testsFor("README.md", "script.py")).isEmpty();
  }

  @Test
  void aTestThatTheRequestNamesRunsToo() {
    project
        .write("test_cart.py", "def test_a(): pass")
        .write("test_tax.py", "def test_rounds(): pass")
        .write("test_x.py", "");
    assertThat(
            declared()
                .checklist()
                .testsFor(List.of("cart.py"), "Mend test_rounds.")
                .getFirst()
                .tests())
        .containsExactly("test_cart.py", "test_tax.py");
  }

  @Test
  void javaBuildsUseTheWrapperAndTheReactor() {
    project
        .write("mvnw", "")
        .write("pom.xml", "<modules><module>core</module></modules>")
        .write("core/pom.xml", "")
        .write("core/src/test/java/CartTest.java", "")
        .write("app/gradlew", "")
        .write("app/ui/build.gradle", "")
        .write("app/ui/src/test/kotlin/ViewTest.kt", "");
    assertThat(testsFor("core/src/main/java/Cart.java", "app/ui/src/main/kotlin/View.kt"))
        .containsExactly(
            "cd core && sh ../mvnw -B test -f ../pom.xml -pl core -am -Dtest=CartTest"
                + " -Dsurefire.failIfNoSpecifiedTests=false",
            "cd app/ui && sh ../gradlew cleanTest test --tests ViewTest");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "# Shop\n"
            + "## Build\n"
            + "- `pnpm run build` — compile\n"
            + "- `pnpm test:watch`\n"
            + "- `pnpm run unit` — run all tests (Vitest)\n"
            + "- `pnpm run lint` — ESLint\n",
        "\uFEFF## BUILD\r\n\r\n"
            + "pnpm run check   # compile + lint + test\r\n"
            + "pnpm run unit  # run tests only\r\n"
            + "Make sure to lint.\r\n"
            + "pnpm run lint\r\n",
        "## Commands\n"
            + "```sh\n"
            + "$ pnpm run lint\n"
            + "```\n"
            + "| Test | `pnpm run unit` |\n"
            + "## Conventions\n"
            + "Never run `npm test`.\n"
      })
  void theGuidesCommandsOutrankDetectionOnceTrusted_andASettingOutranksThem(String guide) {
    project.write("SIDECAR.md", guide).write("package.json", "{\"scripts\": {\"test\": \"jest\"}}");
    assertThat(testsFor("a.js")).containsExactly("npm test");
    assertThat(Cli.run(project, "trust", "--yes").out())
        .contains("pnpm run unit", "pnpm run lint", "SIDECAR.md");
    assertThat(declared().inForce())
        .isEqualTo(Map.of(Kind.TESTS, "pnpm run unit", Kind.LINT, "pnpm run lint"));
    project.write("SIDECAR.md", guide.replace("run unit", "run other"));
    assertThat(testsFor("a.js")).containsExactly("npm test");
    project.userSettings("{\"sidecar.completionGate.testCommand\": \"./check\"}");
    assertThat(testsFor("a.js")).containsExactly("./check");
  }

  @Test
  void aGuideThatOnlyRepeatsDetectionNeedsNoTrust() {
    project
        .write("SIDECAR.md", "## Build\n- `npm run test` — test\n")
        .write("package.json", "{\"scripts\": {\"test\": \"jest\"}}");
    assertThat(declared().awaitingTrust()).isEmpty();
  }
}
