package dev.sidecar.base;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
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
    var posix = Files.getFileAttributeView(target, PosixFileAttributeView.class);
    boolean hasMode = posix != null && Files.exists(target);
    replace(
        target,
        content,
        hasMode ? PosixFilePermissions.toString(posix.readAttributes().permissions()) : "");
  }

  public static void write(Path file, String content) throws IOException {
    write(file, content.getBytes(UTF_8));
  }

  /**
   * Puts a file in the place of any file or link.
   *
   * @param mode such as {@code rw-r--r--}; empty for the usual one
   */
  public static void replace(Path path, byte[] content, String mode) throws IOException {
    Path temporary = beside(path);
    try {
      // A stream, unlike a channel, is not closed by an interrupt in mid-write.
      try (var out = new FileOutputStream(Files.createFile(temporary).toFile())) {
        // The mode comes first, so that a private file is at no moment readable by others.
        if (!mode.isEmpty()) {
          Files.setPosixFilePermissions(temporary, PosixFilePermissions.fromString(mode));
        }
        out.write(content);
        out.getFD().sync();
      }
      Files.move(temporary, path, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  /** Puts a symbolic link in the place of any file or link. */
  public static void link(Path path, Path target) throws IOException {
    Files.move(
        Files.createSymbolicLink(beside(path), target), path, StandardCopyOption.ATOMIC_MOVE);
  }

  private static Path beside(Path path) throws IOException {
    Path folder = requireNonNull(path.getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    return folder.resolve(
        ".sidecar-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
  }
}
