package dev.sidecar.model.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidecar.base.UserException;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Reads the chat template from the header of a GGUF file, version 2 or 3. */
final class Gguf {
  private static final int MAGIC = 0x47475546;
  private static final int STRING = 8;
  private static final int ARRAY = 9;
  private static final int LONGEST_STRING = 1 << 20;

  /** Bytes in a value of each type, by the type's number; strings and arrays have no fixed size. */
  private static final List<Integer> WIDTHS = List.of(1, 1, 2, 2, 4, 4, 4, 1, 0, 0, 8, 8, 8);

  private final DataInputStream in;

  private Gguf(InputStream in) {
    this.in = new DataInputStream(new BufferedInputStream(in));
  }

  static Optional<String> chatTemplate(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return new Gguf(in).find("tokenizer.chat_template");
    } catch (EOFException e) {
      throw new UserException(
          file + " is not a whole GGUF file. Download it again, with git-lfs if you cloned it.", e);
    }
  }

  private Optional<String> find(String wanted) throws IOException {
    require(in.readInt() == MAGIC && int32() >= 2);
    in.skipNBytes(Long.BYTES); // The number of tensors.
    for (long entries = length(); entries > 0; entries--) {
      String key = string();
      int type = int32();
      if (key.equals(wanted) && type == STRING) {
        return Optional.of(string());
      }
      if (type == ARRAY) {
        skip(int32(), length());
      } else {
        skip(type, 1);
      }
    }
    return Optional.empty();
  }

  private void skip(int type, long count) throws IOException {
    require(type >= 0 && type < WIDTHS.size() && type != ARRAY);
    if (type == STRING) {
      for (long i = 0; i < count; i++) {
        in.skipNBytes(length());
      }
    } else {
      in.skipNBytes(count * WIDTHS.get(type));
    }
  }

  private String string() throws IOException {
    long length = length();
    require(length <= LONGEST_STRING);
    byte[] bytes = new byte[(int) length];
    in.readFully(bytes);
    return new String(bytes, UTF_8);
  }

  private long length() throws IOException {
    long length = Long.reverseBytes(in.readLong());
    require(length >= 0 && length <= Integer.MAX_VALUE);
    return length;
  }

  private int int32() throws IOException {
    return Integer.reverseBytes(in.readInt());
  }

  /** A header that stops making sense is treated like one that stops. */
  private static void require(boolean sound) throws EOFException {
    if (!sound) {
      throw new EOFException();
    }
  }
}
