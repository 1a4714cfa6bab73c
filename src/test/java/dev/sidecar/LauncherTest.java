package dev.sidecar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidecar.testing.Sandbox;
import dev.sidecar.testing.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Drives {@code ./sidecar} in a copy of the checkout that has never been built. */
class LauncherTest {
  private record Run(int status, String out, String err) {}

  @TempDir Path scratch;
  private Path checkout;
  private Sandbox sandbox;

  @BeforeEach
  void copyTheCheckout() throws IOException {
    checkout = scratch.resolve("a checkout");
    for (String part : List.of("sidecar", "pom.xml", ".mvn", "scripts", "src/main")) {
      try (Stream<Path> files = Files.walk(Path.of(part)).filter(Files::isRegularFile)) {
        for (Path file : files.toList()) {
          Files.createDirectories(checkout.resolve(file).getParent());
          Files.copy(file, checkout.resolve(file), StandardCopyOption.COPY_ATTRIBUTES);
        }
      }
    }
    sandbox = new Sandbox(scratch).variable("SIDECAR_JAVA_HOME", System.getProperty("java.home"));
  }

  @Test
  void withoutAJdk25_saysHowToGetOne() throws Exception {
    sandbox.write("jdk/release", "JAVA_VERSION=\"17.0.15\"\n").write("jdk/bin/javac", "");
    assertThat(sandbox.root().resolve("jdk/bin/javac").toFile().setExecutable(true)).isTrue();
    sandbox.variable("SIDECAR_JAVA_HOME", sandbox.root().resolve("jdk").toString());

    Run run = finish(launcher("--version").start());

    assertThat(run.status()).isOne();
    assertThat(run.err()).contains("needs JDK 25", "sdk install java 25-tem");
  }

  @Test
  void withoutMaven_refusesADownloadWithTheWrongChecksum() throws Exception {
    Path tools = Files.createDirectories(scratch.resolve("tools"));
    for (String name : "find mkdir ln rm readlink curl sha256sum shasum dirname".split(" ", -1)) {
      Optional<Path> program = sandbox.environment().findProgram(name);
      if (program.isPresent()) {
        Files.createSymbolicLink(tools.resolve(name), program.get());
      }
    }
    Path archive = Files.writeString(scratch.resolve("maven.tar.gz"), "not Maven");
    sandbox
        .variable("PATH", tools.toString())
        .variable("SIDECAR_MAVEN_URL", archive.toUri().toString());

    Run run = finish(launcher("--version").start());

    assertThat(run.status()).isOne();
    assertThat(run.err()).contains("Maven is not installed", "wrong checksum");
  }

  @Test
  void aHookNeitherBuildsNorFails() throws Exception {
    assertThat(finish(launcher("hook", "prompt").start())).isEqualTo(new Run(0, "", ""));
    assertThat(checkout.resolve("target")).doesNotExist();

    sandbox.variable("SIDECAR_JAVA_HOME", scratch.toString());
    assertThat(finish(launcher("hook", "prompt").start())).isEqualTo(new Run(0, "", ""));
  }

  @Test
  void aHookRunsTheLastBuildThoughTheSourcesAreNewer() throws Exception {
    sandbox
        .write("jdk/release", "JAVA_VERSION=\"25\"\n")
        .write("jdk/bin/javac", "")
        .write("jdk/bin/java", "#!/bin/sh\necho \"$@\"\n")
        .write(checkout.resolve("target/sidecar-old.jar").toString(), "")
        .write(checkout.resolve("target/launcher.stamp").toString(), "old\n")
        .variable("SIDECAR_JAVA_HOME", sandbox.root().resolve("jdk").toString());
    for (String program : List.of("java", "javac")) {
      assertThat(sandbox.root().resolve("jdk/bin/" + program).toFile().setExecutable(true))
          .isTrue();
    }
    Files.setLastModifiedTime(checkout.resolve("target/launcher.stamp"), FileTime.fromMillis(0));

    Run run = finish(launcher("hook", "stop").start());

    assertThat(run.out()).contains("sidecar-old.jar dev.sidecar.cli.Main hook stop");
    assertThat(run.err()).isEmpty();
  }

  /** One test, because each build takes half a minute. */
  @Test
  @Tag("real")
  void aFreshCloneBuildsOnceRunsWhereItIsCalledAndStopsOnASignal() throws Exception {
    sandbox.write("héllo.txt", "first\n").variable("LANG", "C");
    var asked = new CountDownLatch(1);
    try (var model = new ScriptedModel().serve(sandbox)) {
      model.then(
          ScriptedModel.call(
              "run_command", "command", "cat h*llo.txt; echo \"[$JAVA_HOME][$LC_ALL]\""),
          ScriptedModel.call("read_file", "path", "héllo.txt"));

      Run first = finish(launcher("run", "--mode", "autonomous", "--json", "Look around").start());

      assertThat(first.status()).as(first.err()).isZero();
      assertThat(first.err()).contains("Building Sidecar").doesNotContain("no start-up cache");
      assertThat(first.out().lines()).allMatch(line -> line.startsWith("{"));
      assertThat(model.results()).hasSize(2).allMatch(result -> result.contains("first"));
      assertThat(model.results().getFirst()).contains("[][]");

      model.then(ScriptedModel.call("run_command", "command", "sleep 600").after(asked::countDown));
      ProcessBuilder waiting = launcher("run", "--mode", "autonomous", "--json", "Wait");
      // A background job, such as this build may be, hands its children an ignored SIGINT.
      waiting.command().addAll(0, List.of("env", "--default-signal=INT"));
      Process second = waiting.start();
      asked.await();
      new ProcessBuilder("kill", "-INT", String.valueOf(second.pid())).start().waitFor();
      Run stopped = finish(second);

      assertThat(stopped.status()).isEqualTo(130);
      assertThat(stopped.err()).doesNotContain("Building");
      assertThat(stopped.out().lines().toList().getLast()).contains("\"interrupted\"");
    }
  }

  private ProcessBuilder launcher(String... args) {
    var command = new ArrayList<>(List.of(checkout.resolve("sidecar").toString()));
    command.addAll(List.of(args));
    var builder =
        new ProcessBuilder(command)
            .directory(sandbox.root().toFile())
            .redirectOutput(scratch.resolve("out").toFile())
            .redirectError(scratch.resolve("err").toFile());
    builder.environment().clear();
    builder.environment().putAll(sandbox.environment().variables());
    builder.environment().put("MAVEN_OPTS", "-Duser.home=" + System.getProperty("user.home"));
    return builder;
  }

  private Run finish(Process process) throws IOException, InterruptedException {
    return new Run(
        process.waitFor(),
        Files.readString(scratch.resolve("out")),
        Files.readString(scratch.resolve("err")));
  }
}
