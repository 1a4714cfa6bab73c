package dev.sidecar.config;

/**
 * The one declaration of a setting.
 *
 * @param key its name, without the {@code sidecar.} prefix
 * @param rule what a workspace may do to it
 */
public record Setting<T>(
    String key, SettingType<T> type, T defaultValue, WorkspaceRule<T> rule, String description) {
  static final String PREFIX = "sidecar.";

  public String fullKey() {
    return PREFIX + key;
  }
}
