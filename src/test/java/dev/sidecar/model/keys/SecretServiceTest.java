package dev.sidecar.model.keys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidecar.testing.Cli;
import dev.sidecar.testing.OpenAiFixture;
import dev.sidecar.testing.Processes;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** GNOME Keyring on a bus of the test's own. */
@Tag("real")
class SecretServiceTest extends OpenAiFixture {
  private static final String SECRET = "a-made-up-test-key";

  private final List<Process> daemons = new ArrayList<>();

  @BeforeEach
  void startBus(@TempDir Path sockets) throws Exception {
    Path socket = sockets.resolve("bus");
    // The usual configuration would start services on demand.
    Path configuration =
        Files.writeString(
            sockets.resolve("bus.conf"),
            """
            <busconfig><type>session</type><listen>unix:path=%s</listen><policy context="default">
            <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>
            """
                .formatted(socket));
    sandbox
        .variable("DBUS_SESSION_BUS_ADDRESS", "unix:path=" + socket)
        .variable("XDG_RUNTIME_DIR", sockets.toString());
    start("dbus-daemon", "--nofork", "--config-file=" + configuration);
    Processes.await("the bus listens", () -> Files.exists(socket));
  }

  @AfterEach
  void stopDaemons() {
    daemons.forEach(daemon -> daemon.destroyForcibly().onExit().join());
  }

  @Test
  void aKeyLivesInTheKeychainAlone() throws Exception {
    try (OutputStream password =
        start("gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets")
            .getOutputStream()) {
      password.write("for-this-test".getBytes(UTF_8));
    }
    Processes.await(
        "the service answers", () -> secretTool("search", "service", "sidecar").exitValue() == 0);

    assertThat(Cli.run(sandbox.environment(), SECRET, false, "keys", "set").out())
        .contains("keychain");
    assertThat(sandbox.read(sandbox.folders().home().resolve("keys/credentials.json").toString()))
        .doesNotContain(SECRET);
    assertThat(secretTool("lookup", "service", "sidecar").getInputStream()).hasContent(SECRET);
    connect().ask();
    assertThat(server.to(CHAT).getFirst().headers().getFirst("Authorization"))
        .isEqualTo("Bearer " + SECRET);

    assertThat(Cli.run(sandbox, "keys", "delete").status()).isZero();
    assertThat(secretTool("lookup", "service", "sidecar").getInputStream()).isEmpty();
  }

  @Test
  void withoutAServiceOnTheBusTheFileTakesIt() {
    Cli.Run set = Cli.run(sandbox.environment(), SECRET, false, "keys", "set");
    assertThat(set.err()).contains("The keychain failed");
    assertThat(set.out()).contains("credentials.json");
  }

  private Process secretTool(String... arguments) {
    return start("secret-tool", arguments).onExit().join();
  }

  private Process start(String program, String... arguments) {
    Optional<Path> path = sandbox.environment().findProgram(program);
    assertThat(path).as("%s on PATH", program).isPresent();
    var builder =
        new ProcessBuilder(
            Stream.concat(Stream.of(path.orElseThrow().toString()), Stream.of(arguments)).toList());
    builder.environment().clear();
    builder.environment().putAll(sandbox.environment().variables());
    try {
      daemons.add(builder.redirectError(ProcessBuilder.Redirect.DISCARD).start());
      return daemons.getLast();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
