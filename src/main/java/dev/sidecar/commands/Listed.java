package dev.sidecar.commands;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An argument that begins with names between commas. */
record Listed(List<String> names, String rest) {
  private static final Pattern NAMES = Pattern.compile("[^\\s,]++(?:\\s*+,\\s*+[^\\s,]++)*+");

  static Listed of(String argument) {
    Matcher names = NAMES.matcher(argument);
    return names.lookingAt()
        ? new Listed(
            List.of(argument.substring(0, names.end()).split("\\s*,\\s*", -1)),
            argument.substring(names.end()).strip())
        : new Listed(List.of(), argument);
  }
}
