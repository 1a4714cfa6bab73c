package dev.sidecar.commands;

import dev.sidecar.app.Session;
import dev.sidecar.base.Markdown;
import dev.sidecar.base.UserException;
import dev.sidecar.model.keys.Keys;
import dev.sidecar.model.providers.Target;
import java.util.Optional;

/** Commands about providers and their keys. */
final class BackendCommands {
  private BackendCommands() {}

  static String key(Session session, String argument) throws InterruptedException {
    String name = argument.replaceFirst("(?i)^delete\\b\\s*", "");
    if (name.chars().anyMatch(Character::isWhitespace)) {
      throw new UserException("Name only the provider. /key then asks for the key, unseen.");
    }
    Target target =
        Target.forKey(
            session.configuration(),
            Optional.of(name).filter(word -> !word.isEmpty()),
            Optional.empty());
    var keys =
        new Keys(session.configuration().folders(), session.environment(), session.frontend());
    String outcome;
    if (name.equals(argument)) {
      outcome =
          keys.ask(target)
              .map(place -> "The key for %s is in %s.".formatted(target, place))
              .orElse("No key was given. In a terminal, `sidecar keys set` stores one.");
    } else {
      outcome =
          (keys.delete(target.slot()) ? "Deleted the key for %s." : "No key is stored for %s.")
              .formatted(target);
    }
    session.disconnect();
    return Markdown.escape(outcome);
  }
}
