package dev.sidecar.context;

import dev.sidecar.base.Problem;
import dev.sidecar.config.Configuration;
import dev.sidecar.context.guide.Guide;
import dev.sidecar.context.guide.Guides;
import dev.sidecar.context.skills.Skills;
import dev.sidecar.memory.Item;
import dev.sidecar.permissions.NamedMode;
import dev.sidecar.workspace.RepositoryFiles;
import dev.sidecar.workspace.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What is in every request: remembered instructions, the instruction files, team memory and pins.
 */
public record StandingContext(
    Configuration configuration,
    Workspace workspace,
    Guides guides,
    Skills skills,
    Consumer<Problem> problems) {
  static final String REMEMBERED = "the user's standing instructions, newest first";

  private static final String TEAM = "Team Memory";

  /** The tokens that the standing context may take of a window. */
  public static int shareOf(int window) {
    return window / 3;
  }

  /** The parts that come from the repository's files. */
  public List<Part> parts() {
    return Stream.of(
            guides.standing().stream().flatMap(this::sections),
            teamMemory(),
            new PinnedFiles(configuration, workspace, problems).parts().stream())
        .flatMap(parts -> parts)
        .toList();
  }

  Fitted fit(NamedMode mode, List<Item> instructions, int window) {
    var parts = new ArrayList<Part>();
    if (!mode.prompt().isBlank()) {
      parts.add(
          new Part(
              "the mode " + mode.name(),
              "the mode's prompt",
              mode.prompt().strip(),
              Part.Rank.USERS_OWN));
    }
    parts.addAll(parts());
    skills
        .announcement()
        .ifPresent(
            list -> parts.add(new Part("skills", "the list of skills", list, Part.Rank.LOW)));
    // Newest first, so that the oldest give way.
    instructions
        .reversed()
        .forEach(item ->
            parts.add(
                new Part(
                    REMEMBERED,
                    "instruction " + item.id(),
                    "- " + item.content(),
                    Part.Rank.USERS_OWN)));
    return Fitted.of(parts, shareOf(window));
  }

  private Stream<Part> sections(Guide guide) {
    String file = guides.name(guide);
    var choice = new SectionChoice(configuration);
    return guide.sections().stream()
        .filter(section -> choice.alwaysApplies(guide, section))
        .map(section ->
            Part.of(file, file + ", " + section.name(), section.text(), choice.rank(section)));
  }

  private Stream<Part> teamMemory() {
    var files = new RepositoryFiles(configuration.folders().repository(), problems);
    var parts = new ArrayList<Part>();
    for (Path file : files.list(workspace.root().resolve(".sidecar/team-memory"))) {
      String name = String.valueOf(file.getFileName());
      if (name.toLowerCase(Locale.ROOT).endsWith(".md") && !name.startsWith(".")) {
        files
            .read(file)
            .filter(text -> !text.isBlank())
            .ifPresent(text ->
                parts.add(
                    Part.of(
                        TEAM,
                        workspace.show(file),
                        "### %s\n%s".formatted(name.substring(0, name.length() - 3), text.strip()),
                        Part.Rank.TEAM)));
      }
    }
    return parts.stream();
  }
}
