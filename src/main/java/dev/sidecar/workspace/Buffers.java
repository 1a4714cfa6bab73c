package dev.sidecar.workspace;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** What an editor holds of files, saved or not. */
public interface Buffers {
  /** Where there is no editor. */
  Buffers NONE = _ -> Optional.empty();

  /** The editor's text of a file; empty if it has none. */
  Optional<String> text(Path file) throws IOException;

  default boolean canReplace() {
    return false;
  }

  /** False if the editor did not take the text. */
  default boolean replace(Path file, String text) throws IOException {
    return false;
  }
}
