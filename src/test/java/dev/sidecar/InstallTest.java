package dev.sidecar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidecar.testing.AgentFixture;
import dev.sidecar.testing.ScriptedModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Installs outside the checkout, both ways, and uses the result. It needs {@code scripts/package}
 * to have run.
 */
@Tag("real")
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class InstallTest extends AgentFixture {
  private static final String ORDINARY_USER = "65534";
  private static final String TOOLS =
      "sh bash env cat mkdir mktemp chmod tar gzip readlink dirname ln rm setsid sleep";

  private final List<String> as = new ArrayList<>();

  @Test
  void fromTheArchiveAsAnOrdinaryUserWithNoJava() throws Exception {
    Path scratch = project.root().getParent();
    Path tools = Files.createDirectory(scratch.resolve("tools"));
    for (String name : TOOLS.split(" ", -1)) {
      Files.createSymbolicLink(
          tools.resolve(name), project.environment().findProgram(name).orElseThrow());
    }
    Path archive;
    try (var built = Files.newDirectoryStream(Path.of("target/dist"), "*.tar.gz")) {
      archive = Files.copy(built.iterator().next(), scratch.resolve("sidecar.tar.gz"));
    }
    Path script = Files.copy(Path.of("scripts/install"), scratch.resolve("install"));
    project
        .write("cart.py", "def total_price(items):\n    return 1\n")
        .write(project.home().resolve(".local/bin/sidecar").toString(), "another program");
    if (System.getProperty("user.name").equals("root")) {
      execute(0, "chown", "-R", ORDINARY_USER, scratch.toString());
      as.addAll(
          List.of(
              project.environment().findProgram("setpriv").orElseThrow().toString(),
              "--reuid",
              ORDINARY_USER,
              "--regid",
              ORDINARY_USER,
              "--clear-groups"));
    }
    project.variable("PATH", project.home().resolve(".local/bin") + ":" + tools);

    assertThat(execute(1, "sh", script.toString(), archive.toString()))
        .contains("is another program");
    execute(0, "rm", project.home().resolve(".local/bin/sidecar").toString());
    assertThat(execute(0, "sh", script.toString(), archive.toString()))
        .contains("Installed sidecar")
        .doesNotContain("Add ");
    assertThat(execute(1, "sh", script.toString(), "cart.py"))
        .contains("not one of Sidecar's archives");

    project.variable(
        "SIDECAR_JAVA_OPTIONS",
        "-XX:AOTMode=on"); // The JVM then refuses to start without its cache.
    use();
  }

  @Test
  void fromAGitUrl() throws Exception {
    project
        .write("cart.py", "def total_price(items):\n    return 1\n")
        .variable("MAVEN_OPTS", "-Duser.home=" + System.getProperty("user.home"))
        .variable("SIDECAR_JAVA_HOME", System.getProperty("java.home"))
        .variable("PATH", project.home().resolve(".local/bin") + ":" + System.getenv("PATH"));

    execute(
        0,
        "sh",
        Path.of("scripts/install").toAbsolutePath().toString(),
        Path.of("").toAbsolutePath().toUri().toString());

    use();
  }

  private void use() throws Exception {
    project.variable("HF_HUB_OFFLINE", "1");
    model.then(ScriptedModel.call("run_command", "command", "echo made >made.txt"));

    execute(
        0,
        "sidecar",
        "run",
        "--mode",
        "autonomous",
        "--set",
        "sandbox.enabled=false",
        "Make a file");
    execute(0, "sidecar", "learn", "Amounts are integer cents");

    assertThat(project.read("made.txt")).isEqualTo("made\n");
    assertThat(execute(0, "sidecar", "recall", "amounts")).contains("integer cents");
    assertThat(execute(0, "sidecar", "search", "total price")).contains("cart.py", "total_price");

    // No word is shared, so this needs the native library that runs the embedding model.
    project.reachingHuggingFace();
    execute(0, "sidecar", "init");
    assertThat(execute(0, "sidecar", "recall", "money")).contains("integer cents");
  }

  private String execute(int status, String... words) throws Exception {
    var builder =
        new ProcessBuilder(
                Stream.of(as.stream(), Stream.of("/usr/bin/env"), Stream.of(words))
                    .flatMap(each -> each)
                    .toList())
            .directory(project.root().toFile())
            .redirectErrorStream(true);
    builder.environment().clear();
    builder.environment().putAll(project.environment().variables());
    Process process = builder.start();
    process.getOutputStream().close();
    String output = process.inputReader().readAllAsString();
    assertThat(process.waitFor()).as(output).isEqualTo(status);
    return output;
  }
}
