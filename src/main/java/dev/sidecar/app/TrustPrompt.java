package dev.sidecar.app;

import static java.util.stream.Collectors.joining;

import dev.sidecar.base.Environment;
import dev.sidecar.config.Configuration;
import dev.sidecar.config.Trust;
import java.nio.file.Path;
import java.util.List;

/** The one question in which a workspace's requests are put to the user. */
public record TrustPrompt(Configuration configuration, Environment environment) {
  /** What the workspace wants to run or change, and has not been trusted with. */
  public List<Trust.Request> requests() {
    return configuration.awaitingTrust();
  }

  public String listing() {
    Path root = configuration.folders().workspace();
    return requests().stream()
        .map(request ->
            "  %s = %s  (%s)"
                .formatted(request.item(), request.value(), root.relativize(request.source())))
        .collect(joining("\n", "This workspace asks for:\n", ""));
  }

  /** What to say when going on without it. */
  public String ignoring() {
    return requests().stream()
        .map(Trust.Request::item)
        .collect(joining(", ", "Ignoring this workspace's ", " until you run 'sidecar trust'."));
  }

  /** Whether the user has refused all of these before, so that only a notice is due. */
  public boolean wasDeclined() {
    return requests().stream().allMatch(new Trust(configuration.folders())::wasDeclined);
  }

  /** Records the answer, and returns it. */
  public boolean answer(boolean yes) {
    environment.requirePerson("grant trust");
    var trust = new Trust(configuration.folders());
    if (yes) {
      trust.grant(requests());
    } else {
      trust.decline(requests());
    }
    return yes;
  }
}
