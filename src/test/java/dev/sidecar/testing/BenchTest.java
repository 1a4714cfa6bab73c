package dev.sidecar.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a scratch project and its tools. */
public abstract class BenchTest {
  protected Sandbox sandbox;
  protected Bench bench;

  @BeforeEach
  protected void openBench(@TempDir Path scratch) {
    sandbox = new Sandbox(scratch);
    bench = new Bench(sandbox);
  }

  @AfterEach
  protected void closeBench() {
    bench.close();
  }

  protected Path path(String name) {
    return sandbox.root().resolve(name);
  }

  protected String mode(String name) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path(name)));
  }

  protected void chmod(String name, String mode) throws IOException {
    Files.setPosixFilePermissions(path(name), PosixFilePermissions.fromString(mode));
  }
}
