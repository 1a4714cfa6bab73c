package dev.sidecar.memory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sidecar.base.AtomicFiles;
import dev.sidecar.base.Hashes;
import dev.sidecar.base.UserException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * The items that a team keeps in git, one file each under {@code .sidecar/knowledge}, named by id.
 * sidecar-ai's copies of its own items lie in folders below, and are not read.
 */
final class SharedFiles {
  private static final String SOURCE = "shared";
  private static final String SUFFIX = ".md";
  private static final long MAX_BYTES = 8L * Note.LIMIT;

  private final Layout layout;
  private final Intake intake;
  private final Consumer<String> notices;

  SharedFiles(Layout layout, Intake intake, Consumer<String> notices) {
    this.layout = layout;
    this.intake = intake;
    this.notices = notices;
  }

  /** Writes into the workspace, to be committed on its branch. */
  Path write(Item item) {
    if (item.personal()) {
      throw new UserException(
          item.id() + " is a personal instruction. To share it, learn it as an item.");
    }
    Intake.refusal(item)
        .ifPresent(reason -> {
          throw new UserException(item.id() + " cannot be shared. " + reason);
        });
    try {
      Path file = file(item);
      AtomicFiles.write(file, SharedFormat.write(item));
      return file;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean holds(Item item) {
    return !item.personal() && isFileName(item.id()) && Files.exists(file(item));
  }

  void remove(Item item) {
    try {
      Files.deleteIfExists(file(item));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Brings the store in line with the main checkout's files. It writes only if they changed. */
  void pickUp(Store store) {
    Map<String, String> texts = texts();
    Map<String, String> seen =
        store.read(table -> table.sql().pairs("SELECT id, digest FROM shared")).orElse(Map.of());
    var changed = new TreeMap<String, Item>();
    texts.forEach((id, text) -> {
      if (!digest(text).equals(seen.get(id))) {
        parse(id, text).ifPresent(item -> changed.put(id, item));
      }
    });
    List<String> gone = seen.keySet().stream().filter(id -> !texts.containsKey(id)).toList();
    if (changed.isEmpty() && gone.isEmpty()) {
      return;
    }
    store.write(table -> {
      for (String id : gone) {
        table.sql().run("DELETE FROM shared WHERE id = ?", id);
        // Its author keeps an item whose file is gone, as after a change of branch.
        table
            .withId(id)
            .filter(item -> item.source().equals(SOURCE))
            .ifPresent(_ -> table.delete(id));
      }
      changed.forEach((id, item) -> {
        table
            .sql()
            .run(
                "INSERT OR REPLACE INTO shared VALUES (?, ?)",
                id,
                digest(requireNonNull(texts.get(id))));
        adopt(item, table, texts.keySet());
      });
      return changed;
    });
  }

  private void adopt(Item item, ItemTable table, Set<String> sharedIds) {
    if (table.isForgotten(item.content())) {
      return;
    }
    Optional<Item> own =
        table
            .withId(item.id())
            .or(() -> table.twin(item.content()).filter(twin -> !sharedIds.contains(twin.id())));
    Note note = Note.of(item);
    own.ifPresent(known -> {
      note.source(known.source())
          .reviewed(known.content().equals(item.content()) ? known.reviewed() : Note.now());
      if (!known.id().equals(item.id())) {
        table.delete(known.id());
      }
    });
    table.put(note.item(), intake.anchors()::digest);
  }

  private Optional<Item> parse(String id, String text) {
    try {
      Item item = SharedFormat.read(text, SOURCE).id(id).item();
      Intake.refusal(item)
          .ifPresent(reason -> {
            throw new UserException(reason);
          });
      return Optional.of(intake.completed(item));
    } catch (UserException e) {
      notices.accept(
          ".sidecar/knowledge/%s%s was skipped. %s".formatted(id, SUFFIX, e.getMessage()));
      return Optional.empty();
    }
  }

  private Map<String, String> texts() {
    Path folder = Layout.own(layout.main(), "knowledge");
    var texts = new HashMap<String, String>();
    if (!Files.isDirectory(folder)) {
      return texts;
    }
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*" + SUFFIX)) {
      for (Path file : files) {
        String name = String.valueOf(file.getFileName());
        if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
            && !name.equalsIgnoreCase("README.md")) {
          try (InputStream in = Files.newInputStream(file)) {
            texts.put(
                name.substring(0, name.length() - SUFFIX.length()),
                new String(in.readNBytes((int) MAX_BYTES), UTF_8));
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return texts;
  }

  private Path file(Item item) {
    if (!isFileName(item.id())) {
      throw new UserException("The id %s cannot be a file's name.".formatted(item.id()));
    }
    // Each step is checked for a link.
    Layout.own(layout.here(), "knowledge");
    return Layout.own(layout.here(), "knowledge/" + item.id() + SUFFIX);
  }

  /** An id may come from a database that was cloned. */
  private static boolean isFileName(String id) {
    return id.matches("[^/\\\\:\\p{Cntrl}]+");
  }

  private static String digest(String text) {
    return Hashes.sha256(text.replace("\r\n", "\n").getBytes(UTF_8));
  }
}
