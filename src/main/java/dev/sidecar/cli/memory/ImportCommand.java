package dev.sidecar.cli.memory;

import dev.sidecar.memory.ItemJson;
import dev.sidecar.memory.ItemType;
import dev.sidecar.memory.Memory;
import dev.sidecar.memory.Note;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Add the items of a file to the memory.")
final class ImportCommand extends MemoryCommand {
  @Parameters(paramLabel = "PATH", description = "A JSON export of Sidecar's or sidecar-ai's.")
  private Path file;

  @Option(
      names = "--type",
      paramLabel = "TYPE",
      description = "For items that give none: ${COMPLETION-CANDIDATES}.")
  private ItemType type = ItemType.DECISION;

  @Option(
      names = {"--tag", "--tags"},
      paramLabel = "TAG",
      description = "Add this tag to each item. Repeatable.")
  private List<String> tags = new ArrayList<>();

  ImportCommand(Surroundings around) {
    super(around);
  }

  @Override
  void run(Memory memory) throws IOException, InterruptedException {
    List<Note> notes = read(path(file), type, tags);
    if (around.environment().isAgent()) {
      notes.forEach(note -> note.personal(false));
    }
    var report = new ImportReport(memory.learnAll(notes));
    report.refusals().forEach(this::warn);
    memory.embedAll(around.dialog(false));
    report(report::json, report::text);
  }

  static List<Note> read(Path file, ItemType type, List<String> tags) throws IOException {
    return ItemJson.read(file, type, tags);
  }
}
