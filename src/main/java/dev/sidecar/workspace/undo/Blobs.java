package dev.sidecar.workspace.undo;

import static java.util.Objects.requireNonNull;

import dev.sidecar.base.Hashes;
import dev.sidecar.workspace.text.TextFile;
import dev.sidecar.workspace.undo.FileState.Plain;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Copies of file contents, each stored once under its SHA-256. */
final class Blobs {
  private final Path folder;
  private long addedBytes;

  Blobs(Path folder) {
    this.folder = folder;
  }

  /** What is at a path now, with a copy kept if it is a file. */
  FileState capture(Path path) throws IOException {
    if (Files.isSymbolicLink(path)) {
      return new FileState.Link(Files.readSymbolicLink(path).toString());
    }
    if (Files.isDirectory(path)) {
      return Plain.FOLDER;
    }
    byte[] content;
    String mode;
    try {
      if (!Files.isRegularFile(path) || Files.size(path) > TextFile.MAX_BYTES) {
        return Files.exists(path) ? Plain.UNKEPT : Plain.ABSENT;
      }
      content = Files.readAllBytes(path);
      var posix = Files.getFileAttributeView(path, PosixFileAttributeView.class);
      mode =
          posix == null ? "" : PosixFilePermissions.toString(posix.readAttributes().permissions());
    } catch (NoSuchFileException _) {
      return Plain.ABSENT;
    } catch (AccessDeniedException _) {
      return Plain.UNKEPT;
    }
    return new FileState.Content(put(content), mode);
  }

  String put(byte[] content) throws IOException {
    String hash = Hashes.sha256(content);
    Path file = file(hash);
    if (Files.exists(file) && Files.size(file) == content.length) {
      // Marks it as in use, for a pruning that has not seen the new reference yet.
      Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
      return hash;
    }
    // No fsync, which would make a first snapshot take minutes: get() checks the hash instead.
    Path temporary = file.resolveSibling(hash + "." + ProcessHandle.current().pid());
    if (!Files.isDirectory(requireNonNull(file.getParent()))) {
      Files.createDirectories(file.getParent());
    }
    Files.write(temporary, content);
    Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
    addedBytes += content.length;
    return hash;
  }

  byte[] get(String hash) throws IOException {
    if (!has(hash)) {
      throw new IOException("its saved copy is missing");
    }
    byte[] content = Files.readAllBytes(file(hash));
    if (!Hashes.sha256(content).equals(hash)) {
      throw new IOException("its saved copy is damaged");
    }
    return content;
  }

  boolean has(String hash) {
    return Files.exists(file(hash));
  }

  /** The size of a copy; 0 if there is none. */
  long size(String hash) {
    return file(hash).toFile().length();
  }

  /** The bytes stored since the last call to {@link #retain}. */
  long addedBytes() {
    return addedBytes;
  }

  /** Deletes the copies that are not {@code wanted} and were last used before {@code cutoff}. */
  void retain(Set<String> wanted, Instant cutoff) throws IOException {
    addedBytes = 0;
    if (!Files.isDirectory(folder)) {
      return;
    }
    List<Path> unused;
    try (Stream<Path> files =
        Files.find(
            folder,
            2,
            (file, attributes) ->
                attributes.isRegularFile()
                    && !wanted.contains(String.valueOf(file.getFileName()))
                    && attributes.lastModifiedTime().toInstant().isBefore(cutoff))) {
      unused = files.toList();
    } catch (UncheckedIOException e) {
      throw new IOException(e);
    }
    for (Path file : unused) {
      Files.deleteIfExists(file);
    }
  }

  private Path file(String hash) {
    return folder.resolve(hash.substring(0, 2), hash);
  }
}
