package dev.sidecar.workspace.text;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.InterruptedIOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** Streams the lines of a file of any size, holding only the start of a very long one. */
public final class LineReader implements Closeable {
  private final Reader in;
  private final int maxLength;
  private final boolean binary;
  private final char[] buffer = new char[TextFile.BINARY_PROBE];
  private int position;
  private int filled;
  private boolean afterCarriageReturn;

  /**
   * A line without its end.
   *
   * @param length of the whole line, of which {@code text} may be only the start
   */
  public record Line(String text, long length) {
    public boolean isCut() {
      return length > text.length();
    }
  }

  public LineReader(InputStream bytes, int maxLength) throws IOException {
    var buffered = new BufferedInputStream(bytes);
    buffered.mark(Encoding.LONGEST_MARK);
    Encoding encoding = Encoding.of(buffered.readNBytes(Encoding.LONGEST_MARK));
    buffered.reset();
    buffered.skipNBytes(encoding.mark().length);
    in = new InputStreamReader(buffered, encoding.charset);
    this.maxLength = maxLength;
    binary = fill() && new String(buffer, 0, filled).indexOf('\0') >= 0;
  }

  public boolean isBinary() {
    return binary;
  }

  /** The next line, or null after the last. */
  public @Nullable Line next() throws IOException {
    var text = new StringBuilder();
    long length = 0;
    while (position < filled || fill()) {
      if (afterCarriageReturn && buffer[position] == '\n') {
        position++;
      }
      afterCarriageReturn = false;
      int start = position;
      while (position < filled && buffer[position] != '\n' && buffer[position] != '\r') {
        position++;
      }
      text.append(buffer, start, Math.min(position - start, maxLength - text.length()));
      length += position - start;
      if (position < filled) {
        afterCarriageReturn = buffer[position++] == '\r';
        return new Line(text.toString(), length);
      }
    }
    return length == 0 ? null : new Line(text.toString(), length);
  }

  private boolean fill() throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException();
    }
    position = 0;
    filled = in.read(buffer);
    return filled > 0;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
