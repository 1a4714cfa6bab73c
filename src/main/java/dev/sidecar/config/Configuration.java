package dev.sidecar.config;

import static java.util.Objects.requireNonNull;

import dev.sidecar.base.Texts;
import dev.sidecar.base.UserException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The settings in force: flags, then the workspace's file, then the user's, then the defaults. */
public final class Configuration {
  /** Where a value came from. */
  public enum Source {
    DEFAULT,
    USER,
    WORKSPACE,
    FLAG
  }

  private record Resolved(Object value, Source source) {}

  private final Folders folders;
  private final Map<String, Object> flags;
  private final Map<String, Resolved> values = new HashMap<>();
  private final List<Trust.Request> awaitingTrust = new ArrayList<>();
  private final SettingsFile user;
  private final SettingsFile workspace;

  private Configuration(Folders folders, Map<String, Object> flags) {
    this.folders = folders;
    this.flags = flags;
    user = SettingsFile.read(folders.userSettings());
    workspace = SettingsFile.read(folders.workspaceSettings()).onlyPrefixed();
    for (Setting<?> setting : Settings.all()) {
      values.put(setting.key(), resolve(setting));
    }
  }

  /** Reads and checks both files. A wrong value is reported with its file and key. */
  public static Configuration load(Folders folders) {
    return new Configuration(folders, Map.of());
  }

  public static Configuration load(Folders folders, Flags flags) {
    return new Configuration(folders, flags.values());
  }

  public Folders folders() {
    return folders;
  }

  @SuppressWarnings("unchecked") // resolve() stores a T under each Setting<T>.
  public <T> T get(Setting<T> setting) {
    return (T) requireNonNull(values.get(setting.key())).value;
  }

  public Source source(Setting<?> setting) {
    return requireNonNull(values.get(setting.key())).source;
  }

  public boolean isSet(Setting<?> setting) {
    return source(setting) != Source.DEFAULT;
  }

  /** These settings, with one value that outranks the files and is not saved. */
  public <T> Configuration with(Setting<T> setting, T value) {
    var changed = new HashMap<>(flags);
    changed.put(setting.key(), value);
    return new Configuration(folders, changed);
  }

  /** Like {@link #with}, for a value that the user typed after {@code flag}. */
  public <T> Configuration withTyped(Setting<T> setting, String typed, String flag) {
    return with(setting, check(setting, UserSettings.parse(setting, typed), flag));
  }

  /** Reads the files again, and keeps the flags. */
  public Configuration reload() {
    return new Configuration(folders, flags);
  }

  /** The workspace's values that are held back until the user trusts them. */
  public List<Trust.Request> awaitingTrust() {
    return List.copyOf(awaitingTrust);
  }

  /** A line for each key in the files that is not a setting. */
  public List<String> unknownKeys() {
    return Stream.concat(user.unknownKeys().stream(), workspace.unknownKeys().stream()).toList();
  }

  static <T> T check(Setting<T> setting, JsonNode value, String where) {
    return setting
        .type()
        .read(value)
        .orElseThrow(() ->
            new UserException(
                "%s: %s must be %s, not %s."
                    .formatted(
                        where,
                        setting.fullKey(),
                        setting.type().expected(),
                        Texts.oneLine(value.toString(), 80))));
  }

  private <T> Resolved resolve(Setting<T> setting) {
    Object flag = flags.get(setting.key());
    if (flag != null) {
      return new Resolved(flag, Source.FLAG);
    }
    Optional<T> own = user.value(setting);
    T base = own.orElse(setting.defaultValue());
    var fallback = new Resolved(base, own.isPresent() ? Source.USER : Source.DEFAULT);
    Optional<T> asked = workspace.value(setting);
    if (asked.isEmpty()) {
      return fallback;
    }
    T ifTrusted = setting.rule().apply(base, asked.get(), true);
    T ifNot = setting.rule().apply(base, asked.get(), false);
    var request =
        new Trust.Request(
            setting.fullKey(), workspace.raw(setting).orElseThrow(), workspace.path());
    if (ifNot.equals(ifTrusted) || new Trust(folders).covers(request)) {
      return new Resolved(ifTrusted, Source.WORKSPACE);
    }
    awaitingTrust.add(request);
    return ifNot.equals(base) ? fallback : new Resolved(ifNot, Source.WORKSPACE);
  }
}
