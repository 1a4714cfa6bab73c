package dev.sidecar.workspace.sandbox;

import dev.sidecar.base.Platform;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells from a failed command's output whether the sandbox stopped it. */
final class BlockingSigns {
  private static final Pattern ANYWHERE = Table.anyOf("blocked");
  private static final Pattern ON_MACOS = Table.anyOf("blockedOnMacos");
  private static final Pattern WITHOUT_NETWORK = Table.anyOf("blockedNetwork");
  private static final Pattern HARMLESS = Table.anyOf("notBlocked");

  private BlockingSigns() {}

  /** The first line that looks like the sandbox's doing. */
  static Optional<String> in(String output, Platform platform, boolean hasNetwork) {
    return output
        .lines()
        .filter(line ->
            ANYWHERE.matcher(line).find()
                || (platform == Platform.MACOS && ON_MACOS.matcher(line).find())
                || (!hasNetwork && WITHOUT_NETWORK.matcher(line).find()))
        .filter(HARMLESS.asPredicate().negate())
        .findFirst();
  }
}
