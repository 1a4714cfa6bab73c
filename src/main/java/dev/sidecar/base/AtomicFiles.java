package dev.sidecar.base;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;

/** Writes that a crash cannot leave half done. */
public final class AtomicFiles {
  private AtomicFiles() {}

  /**
   * Replaces a file's content, creating its folders. An existing file keeps its mode, and a
   * symbolic link keeps pointing at it.
   */
  public static void write(Path file, byte[] content) throws IOException {
    Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    Files.createDirectories(requireNonNull(target.getParent()));
    Path temporary =
        target.resolveSibling(
            ".sidecar-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
    try {
      // A stream, unlike a channel, is not closed by an interrupt in mid-write.
      try (var out = new FileOutputStream(Files.createFile(temporary).toFile())) {
        var posix = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        if (posix != null && Files.exists(target)) {
          Files.setPosixFilePermissions(temporary, posix.readAttributes().permissions());
        }
        out.write(content);
        out.getFD().sync();
      }
      Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  public static void write(Path file, String content) throws IOException {
    write(file, content.getBytes(UTF_8));
  }
}
