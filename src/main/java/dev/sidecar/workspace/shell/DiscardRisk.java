package dev.sidecar.workspace.shell;

import static java.util.stream.Collectors.joining;

import dev.sidecar.base.Environment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Uncommitted work that a git command would throw away.
 *
 * @param command the git command, out of a longer line
 * @param files what would be lost; empty where git cannot tell
 */
public record DiscardRisk(String command, List<String> files) {
  private static final Set<String> SHELLS = Set.of("sh", "bash", "zsh", "dash", "ksh", "eval");
  private static final Set<String> ONLY_PRINT = Set.of("echo", "printf", "grep", "rg", "man");
  private static final Set<String> OPTIONS_WITH_VALUE =
      Set.of("-C", "-c", "--git-dir", "--work-tree", "--namespace");
  private static final int MAX_NESTING = 8;

  /** What a command line does with git: the subcommands that it runs, and their risks. */
  public record GitUse(Set<String> subcommands, List<DiscardRisk> risks) {}

  public static GitUse of(String line, Path folder, Environment environment) {
    var scan = new Scan(environment, folder);
    scan.line(line, 0);
    return new GitUse(scan.subcommands, scan.risks);
  }

  private static final class Scan {
    private final Environment environment;
    private final List<DiscardRisk> risks = new ArrayList<>();
    private final Set<String> subcommands = new TreeSet<>();

    /** Where a command may run: a {@code cd} can fail, or hold only for a subshell. */
    private final Deque<Path> folders = new ArrayDeque<>();

    private boolean placeUnknown;
    private boolean stashed;

    Scan(Environment environment, Path folder) {
      this.environment = environment;
      folders.add(folder);
    }

    void line(String line, int depth) {
      if (depth < MAX_NESTING) {
        ShellWords.commands(line).forEach(words -> command(words, depth));
      }
    }

    /** Looks past whatever comes before the program, such as {@code sudo}, {@code xargs} or A=1. */
    private void command(List<String> words, int depth) {
      for (int i = 0; i < words.size(); i++) {
        String word = words.get(i);
        String program = word.substring(word.lastIndexOf('/') + 1);
        List<String> rest = words.subList(i + 1, words.size());
        if (word.startsWith("GIT_DIR=") || word.startsWith("GIT_WORK_TREE=")) {
          placeUnknown = true;
        } else if (ONLY_PRINT.contains(program)) {
          return;
        } else if (program.equals("cd") || program.equals("pushd")) {
          enter(rest.isEmpty() ? "~" : rest.getLast());
          return;
        } else if (SHELLS.contains(program)) {
          (program.equals("eval") ? List.of(String.join(" ", rest)) : rest)
              .forEach(script -> line(script, depth + 1));
          return;
        } else if (program.equals("git")) {
          git(rest, depth);
          return;
        }
      }
    }

    private void enter(String name) {
      Optional<Path> target =
          folders.stream().flatMap(from -> folder(from, name).stream()).findFirst();
      target.ifPresent(folders::push);
      placeUnknown |= target.isEmpty();
    }

    private static Optional<Path> folder(Path from, String name) {
      return name.contains("\0")
          ? Optional.empty()
          : Optional.of(from.resolve(name)).filter(Files::isDirectory);
    }

    private void git(List<String> words, int depth) {
      var options = new ArrayList<String>();
      int at = 0;
      while (at < words.size() && words.get(at).startsWith("-")) {
        String option = words.get(at++);
        placeUnknown |= option.startsWith("--git-dir") || option.startsWith("--work-tree");
        // Only -C is passed on: a -c could make the query itself run a program.
        if (option.equals("-C") && at < words.size()) {
          options.addAll(List.of(option, words.get(at)));
        }
        at += OPTIONS_WITH_VALUE.contains(option) ? 1 : 0;
      }
      if (at >= words.size()) {
        return;
      }
      var command = new GitCommand(words.get(at), words.subList(at + 1, words.size()));
      subcommands.add(command.name());
      if (command.mayBeAlias()) {
        expandAlias(command, options, depth);
      }
      List<List<String>> queries = command.lossQueries(stashed);
      stashed |= command.stashes();
      if (!queries.isEmpty()) {
        assess("git " + String.join(" ", words), options, queries);
      }
    }

    private void expandAlias(GitCommand command, List<String> options, int depth) {
      ask(folders.getFirst(), options, List.of("config", "--get", "alias." + command.name()))
          .map(String::strip)
          .map(alias ->
              alias.startsWith("!") ? alias.substring(1) : "git " + quoted(options) + " " + alias)
          .ifPresent(alias -> line(alias + " " + quoted(command.arguments()), depth + 1));
    }

    private void assess(String command, List<String> options, List<List<String>> queries) {
      var files = new TreeSet<String>();
      boolean answered = true;
      for (Path folder : folders) {
        for (List<String> query : queries) {
          Optional<String> answer = ask(folder, options, query);
          answer.ifPresent(names -> files.addAll(List.of(names.split("\0", -1))));
          answered &= answer.isPresent() || !folder.equals(folders.getFirst());
        }
      }
      files.remove("");
      if (!files.isEmpty() || !answered || placeUnknown) {
        risks.add(new DiscardRisk(command, List.copyOf(files)));
      }
    }

    private Optional<String> ask(Path folder, List<String> options, List<String> query) {
      return new Git(environment, folder)
          .ask(Stream.concat(options.stream(), query.stream()).toList());
    }

    private static String quoted(List<String> words) {
      return words.stream().map(ShellWords::quote).collect(joining(" "));
    }
  }
}
