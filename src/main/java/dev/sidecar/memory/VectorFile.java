package dev.sidecar.memory;

import dev.sidecar.base.FileLocks;
import dev.sidecar.embedding.Vector;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;

/**
 * The items' vectors by fingerprint, in records of one size that are only appended. They lie
 * outside the database, so that a recall can add missing ones and leave a committed file unchanged.
 */
record VectorFile(Path file) {
  private static final int RECORD = Long.BYTES + Vector.BYTES;
  private static final int RECORDS_PER_READ = 256;

  /** Called with a buffer, and where in it the vector of one of the wanted fingerprints starts. */
  @FunctionalInterface
  interface Visitor {
    void visit(int index, byte[] buffer, int offset);
  }

  void scan(long[] sortedFingerprints, Visitor visitor) {
    byte[] buffer = new byte[RECORD * RECORDS_PER_READ];
    ByteBuffer view = ByteBuffer.wrap(buffer);
    if (!Files.exists(file)) {
      return;
    }
    try (var in = new FileInputStream(file.toFile())) {
      for (int length; (length = in.readNBytes(buffer, 0, buffer.length)) > 0; ) {
        for (int at = 0; at + RECORD <= length; at += RECORD) {
          int index = Arrays.binarySearch(sortedFingerprints, view.getLong(at));
          if (index >= 0) {
            visitor.visit(index, buffer, at + Long.BYTES);
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void append(Map<Long, Vector> vectors) {
    ByteBuffer records = ByteBuffer.allocate(RECORD * vectors.size());
    vectors.forEach((fingerprint, vector) -> records.putLong(fingerprint).put(vector.toBytes()));
    try {
      FileLocks.holding(
          file,
          () -> {
            try (var out = new RandomAccessFile(file.toFile(), "rw")) {
              // A killed writer may have left half a record.
              out.seek(out.length() - out.length() % RECORD);
              out.write(records.array());
              return records;
            }
          });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
