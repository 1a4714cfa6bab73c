package dev.sidecar.agent;

import dev.sidecar.permissions.Access;
import dev.sidecar.workspace.ProjectPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Holds a model's last words against what was asked of it, and what it has done in the turn. */
final class FollowThrough {
  /** A way of stopping short, with the name of its nudge. */
  enum Lapse {
    ANNOUNCED("The model announced a step, but did not take it."),
    HELPLESS("The model asked for files instead of reading them."),
    UNAPPLIED("The model showed code, but changed no file."),
    CLAIMED("The model said that it made a change, but changed no file."),
    UNWRITTEN("The model did not write the file that was asked for."),
    ABANDONED("The model failed to change a file, and left it."),
    UNTOUCHED("The model changed no file.");

    final String reason;

    Lapse(String reason) {
      this.reason = reason;
    }
  }

  private final String request;
  private final List<Step> steps = new ArrayList<>();
  private int firstStepThatCounts;

  FollowThrough(String request) {
    this.request = request;
  }

  void note(List<Step> taken) {
    steps.addAll(taken);
  }

  /** A check failed, so what was written until now is not enough. */
  void sentBack() {
    if (wrote()) {
      firstStepThatCounts = steps.size();
    }
  }

  boolean wrote() {
    return recent().anyMatch(step -> step.writes() && !step.result().failed());
  }

  /** The new file that the request says to write, if nothing can have written it yet. */
  Optional<String> unwritten() {
    return ReplyHabits.fileToWrite(request)
        .filter(name ->
            steps.stream().noneMatch(step -> mayHaveWritten(step, name) || hasRead(step, name)));
  }

  /** Files that the model failed to change, and then left. */
  Stream<String> abandoned() {
    return steps.stream()
        .flatMap(step -> step.written().stream())
        .map(ProjectPath::shown)
        .distinct()
        .filter(
            name -> steps.stream().noneMatch(step -> step.writes() && mayHaveWritten(step, name)));
  }

  /** With {@code strict}, only a write that succeeded counts as making the change. */
  Optional<Lapse> lapseIn(String reply, boolean strict) {
    boolean aboutFiles = !steps.isEmpty() || ReplyHabits.isAboutFiles(request);
    if (ReplyHabits.announcesAStep(reply)) {
      return Optional.of(Lapse.ANNOUNCED);
    }
    if (steps.isEmpty() && aboutFiles && ReplyHabits.asksForWhatItCouldRead(reply)) {
      return Optional.of(Lapse.HELPLESS);
    }
    boolean wanted =
        steps.stream().anyMatch(Step::writes)
            || (aboutFiles && ReplyHabits.asksForAChange(request));
    if (!wanted || steps.stream().anyMatch(step -> step.reach() == Step.Reach.DENIED)) {
      return Optional.empty();
    }
    if (strict && unwritten().isPresent()) {
      return Optional.of(Lapse.UNWRITTEN);
    }
    if (strict && wrote() && abandoned().findAny().isPresent()) {
      return Optional.of(Lapse.ABANDONED);
    }
    boolean sentBack = firstStepThatCounts > 0;
    if (wrote() || (sentBack && !strict)) {
      return Optional.empty();
    }
    if (ReplyHabits.showsCode(reply) && (strict || recent().noneMatch(Step::writes))) {
      return Optional.of(Lapse.UNAPPLIED);
    }
    if (ReplyHabits.claimsAChange(reply)
        && recent().noneMatch(FollowThrough::mayHaveChangedFiles)) {
      return Optional.of(Lapse.CLAIMED);
    }
    boolean delegated =
        recent().anyMatch(step -> step.accesses().isEmpty() && !step.result().failed());
    return Optional.of(Lapse.UNTOUCHED).filter(_ -> strict && !delegated);
  }

  private Stream<Step> recent() {
    return steps.stream().skip(firstStepThatCounts);
  }

  /**
   * A command may, even one that fails. So may a tool that lists no access, such as a sub-agent.
   */
  private static boolean mayHaveChangedFiles(Step step) {
    return (step.accesses().isEmpty() || step.writes())
        ? !step.result().failed()
        : !step.onlyReads();
  }

  private static boolean hasRead(Step step, String name) {
    return !step.result().failed()
        && step.accesses().stream()
            .anyMatch(
                access -> access instanceof Access.Read(ProjectPath path) && isCalled(path, name));
  }

  private static boolean isCalled(ProjectPath path, String name) {
    return ("/" + path.shown()).endsWith("/" + name);
  }

  private static boolean mayHaveWritten(Step step, String name) {
    return mayHaveChangedFiles(step)
        && (step.writes()
            ? step.written().stream().anyMatch(path -> isCalled(path, name))
            : step.arguments().toString().contains(name));
  }
}
