package dev.sidecar.config;

/** The commands that run before and after a tool. Either may be empty. */
public record Hook(String pre, String post) {
  static final SettingType<Hook> TYPE =
      SettingType.object(
          "{pre?, post?}",
          fields ->
              new Hook(
                  fields.optional("pre", SettingType.TEXT, ""),
                  fields.optional("post", SettingType.TEXT, "")));
}
