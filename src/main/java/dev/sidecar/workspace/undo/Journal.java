package dev.sidecar.workspace.undo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.sidecar.base.Json;
import dev.sidecar.base.UserException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One conversation's changes, as JSON lines that are only ever appended. A change is written here
 * before it is made, and struck out only after its reversal is verified, so a crash at any point
 * leaves at worst an entry whose reversal changes nothing.
 */
record Journal(Path file) {
  private static final int VERSION = 1;

  /** The two piles of changes. Reversing a change from one puts the reversal on the other. */
  enum Pile {
    UNDO,
    REDO;

    String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** What the lines add up to. */
  static final class Contents {
    private final Map<String, List<Change>> undo = new TreeMap<>();
    private final Map<String, List<Change>> redo = new TreeMap<>();
    private final Set<Note> notes = new LinkedHashSet<>();
    private final Map<String, Pile> unreported = new TreeMap<>();
    private boolean workedSinceUndo;

    /** Each path's changes, oldest first. */
    Map<String, List<Change>> pile(Pile pile) {
      return pile == Pile.UNDO ? undo : redo;
    }

    List<Note> notes() {
      return List.copyOf(notes);
    }

    /** The paths last reversed from {@code pile}, of which the model has not heard. */
    List<String> unreported(Pile pile) {
      return unreported.keySet().stream().filter(path -> unreported.get(path) == pile).toList();
    }

    private void strikeOut(Pile pile, JsonNode line) {
      String path = line.required("path").asString();
      pile(pile).remove(path);
      unreported.put(path, pile);
    }

    private void replay(JsonNode line) {
      switch (line.path("type").asString()) {
        case "change" -> {
          workedSinceUndo = true;
          push(undo, line);
        }
        case "undo" -> {
          // Redo takes back the latest undo only, not one from before the agent went on working.
          if (workedSinceUndo) {
            redo.clear();
          }
          workedSinceUndo = false;
          push(redo, line);
        }
        case "redo" -> push(undo, line);
        case "undo-done" -> strikeOut(Pile.UNDO, line);
        case "redo-done" -> strikeOut(Pile.REDO, line);
        case "reported" -> unreported.clear();
        case "note" ->
            notes.add(
                new Note(line.required("text").asString(), line.path("leavesChanges").asBoolean()));
        case "notes-shown" -> notes.clear();
        default -> throw new IllegalArgumentException(line.toString());
      }
    }

    private static void push(Map<String, List<Change>> pile, JsonNode line) {
      Change change = change(line);
      pile.computeIfAbsent(change.path(), _ -> new ArrayList<>()).add(change);
    }
  }

  Contents read() throws IOException {
    var contents = new Contents();
    String text = Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
    // What follows the last line end was cut off by a crash.
    List<String> lines = text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
    try {
      if (!lines.isEmpty()
          && Json.STRICT.readTree(lines.getFirst()).required("version").asInt() > VERSION) {
        throw new UserException(file + " was written by a newer Sidecar. Upgrade to undo it.");
      }
      lines.stream().skip(1).map(Json.STRICT::readTree).forEach(contents::replay);
    } catch (JacksonException | IllegalArgumentException e) {
      throw new UserException(
          file + " is damaged, so nothing was changed. Mend it, or delete it.", e);
    }
    return contents;
  }

  /** The changes that were added after the file had this length, oldest first. */
  List<Change> since(long length) throws IOException {
    if (file.toFile().length() <= length) {
      return List.of();
    }
    try (var in = new FileInputStream(file.toFile())) {
      in.skipNBytes(length);
      String text = new String(in.readAllBytes(), UTF_8);
      return text.substring(0, text.lastIndexOf('\n') + 1)
          .lines()
          .map(Json.STRICT::readTree)
          .filter(line -> line.path("type").asString().equals("change"))
          .map(Journal::change)
          .toList();
    }
  }

  /** The length of the lines that are whole. */
  long length() throws IOException {
    if (!Files.exists(file)) {
      return 0;
    }
    try (var in = new RandomAccessFile(file.toFile(), "r")) {
      return endOfLastLine(in);
    }
  }

  private static Change change(JsonNode line) {
    return new Change(
        line.required("path").asString(),
        FileState.decode(line.required("before").asString()),
        FileState.decode(line.required("after").asString()),
        line.path("byCommand").asBoolean());
  }

  void add(List<Change> changes, List<Note> notes) throws IOException {
    append(
        Stream.concat(
            changes.stream().map(change -> line("change", change)),
            notes.stream()
                .map(note ->
                    line("note")
                        .put("text", note.text())
                        .put("leavesChanges", note.leavesChanges()))));
  }

  /** Announces the changes that will reverse entries of {@code pile}. */
  void willReverse(Pile pile, List<Change> reversals) throws IOException {
    append(reversals.stream().map(change -> line(pile.key(), change)));
  }

  void reversed(Pile pile, List<String> paths) throws IOException {
    append(paths.stream().map(path -> line(pile.key() + "-done").put("path", path)));
  }

  void reported() throws IOException {
    append(Stream.of(line("reported")));
  }

  void notesShown() throws IOException {
    append(Stream.of(line("notes-shown")));
  }

  private static ObjectNode line(String type) {
    return Json.object().put("type", type);
  }

  private static ObjectNode line(String type, Change change) {
    return line(type)
        .put("path", change.path())
        .put("before", change.before().encode())
        .put("after", change.after().encode())
        .put("byCommand", change.byCommand());
  }

  private void append(Stream<ObjectNode> lines) throws IOException {
    String text = lines.map(line -> line + "\n").collect(joining());
    if (text.isEmpty()) {
      return;
    }
    // Unlike a channel, this is not closed by an interrupt.
    try (var out = new RandomAccessFile(file.toFile(), "rw")) {
      long end = endOfLastLine(out);
      out.setLength(end);
      out.seek(end);
      String header = end == 0 ? Json.object().put("version", VERSION) + "\n" : "";
      out.write((header + text).getBytes(UTF_8));
      out.getFD().sync();
    }
  }

  private static long endOfLastLine(RandomAccessFile file) throws IOException {
    for (long end = file.length(); end > 0; end--) {
      file.seek(end - 1);
      if (file.read() == '\n') {
        return end;
      }
    }
    return 0;
  }
}
