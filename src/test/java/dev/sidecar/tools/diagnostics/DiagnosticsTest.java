package dev.sidecar.tools.diagnostics;

import static dev.sidecar.testing.ScriptedModel.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidecar.testing.AgentFixture;
import dev.sidecar.testing.Cli;
import dev.sidecar.testing.ScriptedModel;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class DiagnosticsTest extends AgentFixture {
  @Test
  void withNoServer_onlyTheSyntaxIsChecked_andItSaysSo() {
    model.serve(project, "\"sidecar.languageServers\": {\".py\": \"false\"}");
    project
        .write("a.py", "def f(:\n")
        .write("a.rb", "key = 'ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'\n");
    model.then(
        call("get_diagnostics", "path", "a.py"),
        call("get_diagnostics", "path", "a.rb"),
        call("get_diagnostics", "path", "notes.txt"));

    run("Check.");

    assertThat(model.results().get(0))
        .contains("only its syntax was checked, because false failed", "a.py:1:");
    assertThat(model.results().get(1))
        .contains("no language server", "a.rb:1:1: warning")
        .doesNotContain("ghp_");
    assertThat(model.results().get(2)).contains("not checked");
  }

  @Test
  void startingAServerNeedsPermission() {
    model.serve(project, "\"sidecar.languageServers\": {\"txt\": \"touch started\"}");
    model.then(call("get_diagnostics", "path", "notes.txt"));

    Cli.run(project, "run", "Check.");

    assertThat(model.results().getFirst()).contains("needs approval");
    assertThat(project.has("started")).isFalse();
  }

  @Test
  @Tag("real")
  void typeScript_findsATypeErrorAcrossFiles_andSeesItMended() {
    project
        .write("tsconfig.json", "{\"compilerOptions\": {\"strict\": true}}")
        .write("a.ts", "export const size = \"big\";\n")
        .write("b é.ts", "import { size } from \"./a\";\nexport const n: number = size;\n");
    ScriptedModel.Line check = call("get_diagnostics", "path", "b é.ts");
    model.then(
        check,
        call("edit_file", "path", "b é.ts", "search", "number", "replace", "string"),
        call("get_diagnostics"));

    run("Check.");

    assertThat(model.results().get(0)).contains("b é.ts:2:14: error", "not assignable");
    assertThat(model.results().get(2)).contains("typescript-language-server found 0 problems");
  }

  @Test
  @Tag("real")
  void autoFix_showsOnlyWhatAnEditAdded_asOftenAsAllowed() {
    project.write("a.py", "print(older)\nvalue = 1\n");
    model.then(
        call("edit_file", "path", "a.py", "search", "= 1", "replace", "= 2"),
        call("edit_file", "path", "a.py", "search", "= 2", "replace", "= newer"),
        call("edit_file", "path", "a.py", "search", "newer", "replace", "newest"));

    run("Edit.", "--set", "autoFixOnFailure=true", "--set", "autoFixMaxRetries=1");

    assertThat(model.results().get(0)).doesNotContain("not defined");
    assertThat(model.results().get(1))
        .contains("a.py:2:9: error: \"newer\" is not defined")
        .doesNotContain("\"older\"");
    assertThat(model.results().get(2)).doesNotContain("not defined");
  }
}
