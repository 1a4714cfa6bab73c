package dev.sidecar.app;

import dev.sidecar.context.skills.Skill;
import java.util.Optional;

/**
 * What a turn is asked to do.
 *
 * @param words the user's own; with a skill, those after its name
 */
public record Request(String words, Optional<Skill> skill, Attachments attachments) {

  Request withWords(String others) {
    return new Request(others, skill, attachments);
  }

  /** The message that the model gets from the user. */
  String message() {
    return skill
        .map(named -> "Use the skill \"%s\". %s".formatted(named.id(), words).strip())
        .orElse(words);
  }
}
