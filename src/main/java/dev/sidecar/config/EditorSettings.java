package dev.sidecar.config;

import java.util.function.BiConsumer;
import dev.sidecar.base.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
/** The settings that an editor keeps by itself. They may change at any time, from any thread. */
public final class EditorSettings {
  static final EditorSettings NONE = new EditorSettings((_, _) -> {});

  /** The user's outrank their file. The workspace's are outranked by its folder's file. */
  record Values(SettingsFile user, SettingsFile workspace) {
    Values(ObjectNode user, ObjectNode workspace) {
      this(new SettingsFile(Path.of("The editor's user settings"), user),
          new SettingsFile(Path.of("The editor's workspace settings"), workspace));
    }
  }

  private final BiConsumer<String, JsonNode> saver;
  private volatile Values values = new Values(Json.object(), Json.object());

  /** {@code saver} has the editor store a new value under a key. */
  public EditorSettings(BiConsumer<String, JsonNode> saver) {
    this.saver = saver;
  }

  public synchronized void set(ObjectNode user, ObjectNode workspace) {
    values = new Values(user, workspace);
  }

  Values values() {
    return values;
  }

  /** A choice that is saved in the user's file would stay hidden behind the editor's older one. */
  synchronized void follow(Setting<?> setting, JsonNode value) {
    if (values.user.raw(setting).isPresent()) {
      set(values.user.content().deepCopy().set(setting.fullKey(), value), values.workspace.content());
      saver.accept(setting.fullKey(), value);
    }
  }
}
