package dev.sidecar.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidecar.base.Environment;
import dev.sidecar.config.Configuration;
import dev.sidecar.config.Folders;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintStream;

/** One run of {@code sidecar}: its surroundings and its streams. Tests make their own. */
public record Invocation(
    Environment environment, InputStream in, PrintStream out, PrintStream err) {
  static Invocation ofThisProcess() {
    return new Invocation(
        Environment.current(),
        System.in,
        new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
  }

  Folders folders() {
    return Folders.locate(environment);
  }

  Configuration configuration() {
    return Configuration.load(folders());
  }
}
