package dev.sidecar.workspace.shadow;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.sidecar.base.Environment;
import dev.sidecar.config.Origin;
import dev.sidecar.workspace.Content;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Brings a shadow's files level with the project's, except those that wait for review. */
record Mirror(Origin origin, Baseline baseline, Survey survey, Set<String> pending) {
  void copyFiles() throws IOException {
    var trees = new Trees(origin);
    boolean isNew = baseline.entries().isEmpty();
    removeWhatIsGone();
    for (Path folder : survey.folders) {
      trees.makeFolder(folder);
    }
    Thread caller = Thread.currentThread();
    try {
      survey.files.parallelStream()
          .takeWhile(_ -> !caller.isInterrupted())
          .forEach(file -> copy(trees, file, isNew));
    } catch (UncheckedIOException e) {
      throw new IOException(e.getMessage(), e);
    }
    if (caller.isInterrupted()) {
      throw new InterruptedIOException();
    }
    pending.forEach(baseline::doubt);
  }

  /**
   * Gives the shadow the dependency folders: as links where a sandbox can keep commands from
   * writing through them, and else as copies.
   *
   * @return those that are linked
   */
  List<Path> provideDependencies(BooleanSupplier canProtect) throws IOException {
    var trees = new Trees(origin);
    boolean links = !survey.dependencies.isEmpty() && canProtect.getAsBoolean();
    for (Path folder : survey.dependencies) {
      if (links && Files.isReadable(folder)) {
        trees.linkEntries(folder);
      } else if (!Files.exists(origin.twin(folder), NOFOLLOW_LINKS) && Survey.isCopyable(folder)) {
        trees.copy(folder);
      }
    }
    return links ? survey.dependencies : List.of();
  }

  /** Returns the user's {@code .git} folders, whose objects the new repositories borrow. */
  List<Path> provideRepositories(Environment environment) throws IOException {
    for (Path repository : survey.repositories) {
      PrivateRepository.make(repository, origin.twin(repository), environment);
    }
    return survey.repositories.stream()
        .map(each -> each.resolve(".git"))
        .filter(Files::isDirectory)
        .toList();
  }

  private void removeWhatIsGone() throws IOException {
    var gone = new HashSet<>(baseline.entries().keySet());
    survey.files.forEach(file -> gone.remove(file.name()));
    for (String name : gone) {
      if (!isPending(name)) {
        Path twin = origin.copy().resolve(name);
        if (Content.isReachable(twin) && !Files.isDirectory(twin, NOFOLLOW_LINKS)) {
          var _ = twin.toFile().delete();
        }
        baseline.entries().remove(name);
      }
    }
  }

  private boolean isPending(String name) {
    int slash = name.lastIndexOf('/');
    return pending.contains(name) || (slash > 0 && isPending(name.substring(0, slash)));
  }

  private void copy(Trees trees, Survey.Source file, boolean isNew) {
    Path twin = origin.copy().resolve(file.name());
    try {
      if (!isNew) {
        if (baseline.matchesOriginal(file.name(), Stat.of(file.path()))
            || holdsPending(twin, file.name())) {
          return;
        }
        Trees.delete(twin);
      }
      trees.copy(file.path());
      baseline.take(file.name(), twin, file.ignored());
    } catch (AccessDeniedException | NoSuchFileException _) {
      baseline.entries().remove(file.name()); // The user cannot read it, or has just deleted it.
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  /** The user has made a file where the agent has made a folder. */
  private boolean holdsPending(Path twin, String name) {
    return Files.isDirectory(twin, NOFOLLOW_LINKS)
        && pending.stream().anyMatch(path -> path.startsWith(name + "/"));
  }
}
