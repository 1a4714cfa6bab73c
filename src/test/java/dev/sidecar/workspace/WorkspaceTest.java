package dev.sidecar.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidecar.testing.BenchTest;
import dev.sidecar.workspace.ProjectPath.Zone;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkspaceTest extends BenchTest {
  private ProjectPath resolve(String name) {
    return new Workspace(sandbox.folders()).resolve(name);
  }

  private void link(String name, String target) throws IOException {
    Files.createSymbolicLink(path(name), Path.of(target));
  }

  @ParameterizedTest
  @CsvSource({
    "src/new/a.c,ORDINARY",
    ".env.example,ORDINARY",
    ".gitignore,ORDINARY",
    "../my project2/a,OUTSIDE",
    "a/../../b,OUTSIDE",
    ".git/hooks/pre-commit,GIT",
    "lib/.GIT/config,GIT",
    ".husky/pre-push,GIT",
    ".vscode/settings.json,RIGHTS",
    ".sidecar/policy.json,RIGHTS",
    "../home/.sidecar/settings.json,RIGHTS",
    "api/.env.local,SECRET",
    "deploy/id_ed25519,SECRET"
  })
  void aPathHasTheZoneOfItsPlace(String name, Zone zone) {
    assertThat(resolve(name).zone()).isEqualTo(zone);
  }

  @Test
  void linksAreFollowedAlsoToWhatDoesNotExistYet() throws Exception {
    sandbox.write("../elsewhere/deep/a", "");
    link("door", "../elsewhere/deep");
    link("dangling", "../elsewhere/new");
    String outside = sandbox.root().resolveSibling("elsewhere/new").toString();
    for (String name : List.of("dangling", "door/../new", "missing/../dangling")) {
      assertThat(resolve(name)).isEqualTo(new ProjectPath(Path.of(outside), outside, Zone.OUTSIDE));
    }
    assertThat(resolve("door/x/y").zone()).isEqualTo(Zone.OUTSIDE);
  }

  @Test
  void bothTheNameAndTheTargetOfALinkCanGuardIt() throws Exception {
    link("notes", ".env");
    link(".mcp.json", "servers");
    assertThat(resolve("notes").zone()).isEqualTo(Zone.SECRET);
    assertThat(resolve(".mcp.json").zone()).isEqualTo(Zone.RIGHTS);
  }

  @Test
  void aConfiguredHooksFolderIsGuarded() {
    sandbox.committed().git("config", "core.hooksPath", "tools/hooks");
    assertThat(resolve("tools/hooks/pre-commit").zone()).isEqualTo(Zone.GIT);
    assertThat(resolve("tools/other").zone()).isEqualTo(Zone.ORDINARY);
  }

  @Test
  void aLoopOfLinksIsAnError() throws Exception {
    link("a", "b");
    link("b", "a");
    assertThat(bench.refused("read_file", "path", "a")).contains("loop");
  }

  @Test
  void aLinkThatAppearsAfterPermissionWasDecidedIsNotFollowed() throws Exception {
    sandbox.write("../elsewhere/a", "");
    var write = bench.prepare("write_file", "path", "dir/new", "content", "x");
    link("dir", "../elsewhere");
    assertThat(bench.run(write).text()).contains("leads somewhere else");
    assertThat(sandbox.has("../elsewhere/new")).isFalse();
  }
}
