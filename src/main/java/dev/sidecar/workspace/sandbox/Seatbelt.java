package dev.sidecar.workspace.sandbox;

import dev.sidecar.base.Resources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** macOS. Paths go in as parameters, so that none can be read as part of the profile. */
record Seatbelt(Path program) implements Confiner {
  @Override
  public List<String> trial() {
    return List.of(program.toString(), "-p", "(version 1)(allow default)", "/usr/bin/true");
  }

  @Override
  public List<String> prefix(
      List<Mount> mounts, boolean network, String command, Path where, Path scratch) {

    var profile = new StringBuilder(Resources.text(Seatbelt.class, "seatbelt.sb"));
    if (!network) {
      profile.append("(deny network-outbound (remote ip \"*:*\"))");
      profile.append("(allow network-outbound (remote ip \"localhost:*\"))");
    }
    return words(profile, mounts);
  }

  @Override
  public List<String> guard(List<Mount> readOnly, Path where) {
    return words(new StringBuilder("(version 1)(allow default)"), readOnly);
  }

  private List<String> words(StringBuilder profile, List<Mount> mounts) {
    var words = new ArrayList<>(List.of(program.toString()));
    for (int i = 0; i < mounts.size(); i++) {
      words.add("-DP%d=%s".formatted(i, mounts.get(i).path()));
      String rule =
          switch (mounts.get(i).right()) {
            case WRITE -> "(allow file-read* file-write* %s)";
            case READ -> "(allow file-read* %s)(deny file-write* %<s)";
            case NONE -> "(deny file-read* file-write* %s)";
          };
      profile.append('\n').append(rule.formatted("(subpath (param \"P%d\"))".formatted(i)));
    }
    words.addAll(List.of("-p", profile.toString(), "--"));
    return words;
  }
}
