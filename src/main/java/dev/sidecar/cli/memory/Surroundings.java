package dev.sidecar.cli.memory;

import dev.sidecar.base.Dialog;
import dev.sidecar.base.Environment;
import dev.sidecar.config.Folders;
import java.io.InterruptedIOException;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** What a memory command needs of the process that it runs in. */
public interface Surroundings {
  Environment environment();

  Folders folders();

  /** Each definition of a name in the project's code, as {@code FILE#NAME}. */
  List<String> anchorsOfSymbol(String name) throws InterruptedIOException;

  Dialog dialog(boolean assumeYes);

  void print(String text);

  void printJson(JsonNode value);
}
