package dev.sidecar.workspace.sandbox;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A platform's way of confining a process. */
sealed interface Confiner permits Bubblewrap, Seatbelt {
  /**
   * The words to put before a program.
   *
   * @param command the line that will run, in the folder {@code where}
   * @param scratch a folder that lasts as long as the conversation's shell
   */
  List<String> prefix(List<Mount> mounts, boolean network, String command, Path where, Path scratch)
      throws IOException;

  /** The words that keep a program from writing these paths, and from nothing else. */
  List<String> guard(List<Mount> readOnly, Path where);

  /** The words of a trial that succeeds if confinement works here. */
  List<String> trial();
}
