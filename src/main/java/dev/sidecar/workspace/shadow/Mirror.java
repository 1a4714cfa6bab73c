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
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Brings a shadow's files level with the project's, except those that wait for review. */
record Mirror(
    Origin origin,
    ShadowRecord stored,
    Baseline baseline,
    Environment environment,
    Set<String> pending) {
  /** {@code canProtect} says whether a sandbox can keep commands from writing through links. */
  void run(BooleanSupplier canProtect) throws IOException {
    long began = Stat.now(stored.folder());
    var survey = new Survey(origin, environment, pending);
    stored.setMirroring(Optional.of(pending));
    copyFiles(survey);
    long ended = Stat.now(stored.folder());
    provideDependencies(survey.dependencies, canProtect);
    if (new HeldCommits(origin, environment, stored).subjects().isEmpty()
        && !PrivateRepository.hasOwnStash(origin.copy())) {
      provideRepositories(survey.repositories);
    }
    baseline.copiedBetween(began, ended);
    baseline.save();
    stored.setMirroring(Optional.empty());
  }

  private void copyFiles(Survey survey) throws IOException {
    var trees = new Trees(origin);
    boolean isNew = baseline.entries().isEmpty();
    removeWhatIsGone(survey);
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

  /** As links where those are safe, and else as copies. */
  private void provideDependencies(List<Path> folders, BooleanSupplier canProtect)
      throws IOException {
    var trees = new Trees(origin);
    boolean links = !folders.isEmpty() && canProtect.getAsBoolean();
    if (links) {
      stored.share(folders);
    }
    for (Path folder : folders) {
      if (links && Files.isReadable(folder)) {
        trees.linkEntries(folder);
      } else if (!Files.exists(origin.twin(folder), NOFOLLOW_LINKS) && Survey.isCopyable(folder)) {
        trees.copy(folder);
      }
    }
  }

  /** The user's {@code .git} folders are shared, since their objects are borrowed. */
  private void provideRepositories(List<Path> repositories) throws IOException {
    stored.share(
        repositories.stream()
            .map(each -> each.resolve(".git"))
            .filter(Files::isDirectory)
            .toList());
    for (Path repository : repositories) {
      PrivateRepository.make(repository, origin.twin(repository), environment);
    }
    stored.setHead(HeldCommits.head(origin.copy(), environment), false);
  }

  private void removeWhatIsGone(Survey survey) throws IOException {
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
