package dev.sidecar.agent.conversation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidecar.base.Json;
import dev.sidecar.base.UserException;
import dev.sidecar.config.Folders;
import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** A conversation's JSON Lines file. Lines are only added, by one process at a time. */
final class ConversationFile implements AutoCloseable {
  static final String EXTENSION = ".jsonl";

  private final Folders folders;
  private final Path path;
  private @Nullable FileChannel lock;
  private @Nullable OutputStream out;

  ConversationFile(Folders folders, String id) {
    this.folders = folders;
    this.path = folder(folders).resolve(id + EXTENSION);
  }

  static Path folder(Folders folders) {
    return folders.state().resolve("conversations");
  }

  /** Gives each entry in order. A line that a crash left unfinished is passed over. */
  void replay(Consumer<Entry> reader) {
    if (!Files.exists(path)) {
      return;
    }
    try (var lines = new BufferedReader(new InputStreamReader(Files.newInputStream(path), UTF_8))) {
      lines.lines().flatMap(line -> parse(line).stream()).forEach(reader);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Takes the file for this process. */
  void claim() {
    if (lock != null) {
      return;
    }
    folders.createState();
    try {
      Files.createDirectories(folder(folders));
      var channel = new FileOutputStream(lockFile().toFile()).getChannel();
      if (!tryLock(channel)) {
        channel.close();
        throw new UserException(
            "That conversation is open in another Sidecar. Close it there, or start a new one.");
      }
      lock = channel;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void append(Entry entry) {
    try {
      if (out == null) {
        claim();
        boolean fresh = !Files.exists(path);
        // A stream, unlike a channel, stays open when the writing thread is interrupted.
        out = new FileOutputStream(path.toFile(), true);
        // The line break ends whatever a crash left unfinished.
        out.write(fresh ? line(new Entry.Header(Entry.VERSION, Instant.now())) : new byte[] {'\n'});
      }
      out.write(line(entry));
    } catch (IOException e) {
      out = null;
      throw new UserException(
          "Cannot save the conversation in %s: %s".formatted(path, e.getMessage()), e);
    }
  }

  void delete() throws IOException {
    claim();
    Files.deleteIfExists(path);
    Files.deleteIfExists(lockFile());
  }

  @Override
  public void close() {
    try (var _ = lock;
        var _ = out) {
      lock = null;
      out = null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Optional<Entry> parse(String line) {
    JsonNode node;
    try {
      node = Json.STRICT.readTree(line);
    } catch (JacksonException e) {
      return Optional.empty();
    }
    if (node.isMissingNode()) {
      return Optional.empty();
    }
    if (node.path("version").asInt(0) > Entry.VERSION) {
      throw new UserException(path + " was written by a newer Sidecar. Upgrade to open it.");
    }
    try {
      return Optional.of(EntryFormat.decode(node));
    } catch (RuntimeException e) {
      throw new UserException(path + " is damaged. Start a new conversation.", e);
    }
  }

  /** Apart from the data, because closing any handle on a file drops a process's locks on it. */
  private Path lockFile() {
    return path.resolveSibling(path.getFileName() + ".lock");
  }

  private static boolean tryLock(FileChannel channel) throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException e) {
      return false;
    }
  }

  private static byte[] line(Entry entry) {
    return (Json.STRICT.writeValueAsString(EntryFormat.encode(entry)) + "\n").getBytes(UTF_8);
  }
}
