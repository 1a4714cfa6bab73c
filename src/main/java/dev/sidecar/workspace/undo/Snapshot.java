package dev.sidecar.workspace.undo;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tree at one moment.
 *
 * @param head the commit that git's HEAD named; empty if none
 * @param process the id of the Sidecar that took it
 */
record Snapshot(Instant taken, String head, long process, Map<String, Entry> entries) {
  static final Snapshot EMPTY = new Snapshot(Instant.EPOCH, "", 0, Map.of());

  private static final int VERSION = 1;

  /** A path's state, and the marks by which to tell that it is still so. */
  record Entry(Stamp stamp, FileState state) {}

  /** Every write moves {@code changed}, the inode's change time, and no program can set it back. */
  record Stamp(long inode, long size, long modified, long changed) {
    static Stamp of(Path path) throws IOException {
      Map<String, Object> stat =
          Files.readAttributes(
              path, "unix:ino,size,lastModifiedTime,ctime", LinkOption.NOFOLLOW_LINKS);
      return new Stamp(
          number(stat.get("ino")),
          number(stat.get("size")),
          number(stat.get("lastModifiedTime")),
          number(stat.get("ctime")));
    }

    boolean changedBefore(Instant moment) {
      return Instant.EPOCH.plusNanos(changed).isBefore(moment);
    }

    private static long number(@Nullable Object value) {
      return value instanceof FileTime time
          ? time.to(TimeUnit.NANOSECONDS)
          : (Long) requireNonNull(value);
    }
  }

  Stream<FileState> states() {
    return entries.values().stream().map(Entry::state);
  }

  /** Binary, because it is written before every command. */
  void write(Path file) throws IOException {
    Path temporary = file.resolveSibling(file.getFileName() + ".tmp");
    try (var out =
        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(temporary)))) {
      out.writeInt(VERSION);
      out.writeLong(taken.toEpochMilli());
      out.writeUTF(head);
      out.writeLong(process);
      out.writeInt(entries.size());
      for (var entry : entries.entrySet()) {
        Stamp stamp = entry.getValue().stamp();
        out.writeUTF(entry.getKey());
        out.writeLong(stamp.inode());
        out.writeLong(stamp.size());
        out.writeLong(stamp.modified());
        out.writeLong(stamp.changed());
        out.writeUTF(entry.getValue().state().encode());
      }
    }
    Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
  }

  static Snapshot read(Path file) throws IOException {
    try (var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
      if (in.readInt() != VERSION) {
        throw new IOException(file + " is of another version");
      }
      Instant taken = Instant.ofEpochMilli(in.readLong());
      String head = in.readUTF();
      long process = in.readLong();
      var entries = new HashMap<String, Entry>();
      for (int left = in.readInt(); left > 0; left--) {
        String path = in.readUTF();
        var stamp = new Stamp(in.readLong(), in.readLong(), in.readLong(), in.readLong());
        entries.put(path, new Entry(stamp, FileState.decode(in.readUTF())));
      }
      return new Snapshot(taken, head, process, entries);
    } catch (IllegalArgumentException e) {
      throw new IOException(file + " is damaged", e);
    }
  }
}
