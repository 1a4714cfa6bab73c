package dev.sidecar.workspace.shadow;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What the file system says of a path, with times in nanoseconds. No link is followed. */
record Stat(int mode, long size, long modified, long changed) {
  private static final int TYPE = 0170000;
  private static final int LINK = 0120000;
  private static final int FILE = 0100000;

  static Stat of(Path path) throws IOException {
    Map<String, Object> stat =
        Files.readAttributes(
            path, "unix:mode,size,lastModifiedTime,ctime", LinkOption.NOFOLLOW_LINKS);
    return new Stat(
        (Integer) requireNonNull(stat.get("mode")),
        (Long) requireNonNull(stat.get("size")),
        nanoseconds(stat.get("lastModifiedTime")),
        nanoseconds(stat.get("ctime")));
  }

  /** Tells the present moment by the clock that stamps files, and the mode that new ones get. */
  static Stat ofNewFile(Path folder) throws IOException {
    Path file = folder.resolve("clock");
    Files.deleteIfExists(file);
    return of(Files.createFile(file));
  }

  /** A stat that matches no file, so that the content is always compared. */
  static Stat doubtful(boolean isLink, String permissions, long size) {
    int bits = Integer.parseInt("0" + permissions.replace('-', '0').replaceAll("[rwx]", "1"), 2);
    return new Stat((isLink ? LINK : FILE) | bits, size, Long.MIN_VALUE, 0);
  }

  Stat doubted() {
    return new Stat(mode, size, Long.MIN_VALUE, 0);
  }

  boolean isLink() {
    return (mode & TYPE) == LINK;
  }

  /** Such as {@code rw-r--r--}. */
  String permissions() {
    var letters = new StringBuilder();
    for (int bit = 8; bit >= 0; bit--) {
      letters.append((mode >> bit & 1) == 1 ? "xwr".charAt(bit % 3) : '-');
    }
    return letters.toString();
  }

  boolean looksLike(Stat other) {
    return mode == other.mode && size == other.size && modified == other.modified;
  }

  /** Every write moves the change time, and no program can set it back. */
  boolean isStill(Stat earlier, long since) {
    return looksLike(earlier) && changed < since;
  }

  private static long nanoseconds(@Nullable Object time) {
    return ((FileTime) requireNonNull(time)).to(TimeUnit.NANOSECONDS);
  }
}
