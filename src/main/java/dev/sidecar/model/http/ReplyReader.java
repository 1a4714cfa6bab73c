package dev.sidecar.model.http;

import dev.sidecar.model.Reply;
import java.io.IOException;

/** Builds one reply from the lines of a streamed response. */
public interface ReplyReader {
  void read(String line) throws IOException;

  /** Whether the model has produced anything yet. */
  boolean hasBegun();

  /** Whether the server has said that nothing follows. */
  boolean isComplete();

  /**
   * Called when there are no more lines.
   *
   * @throws IOException if the stream ended before the reply did
   */
  Reply finish() throws IOException;
}
