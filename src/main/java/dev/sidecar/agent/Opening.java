package dev.sidecar.agent;

import dev.sidecar.agent.draft.Talk;
import dev.sidecar.agent.intent.FileNames;
import dev.sidecar.agent.intent.Intent;
import dev.sidecar.agent.intent.Interpreter;
import dev.sidecar.agent.intent.Wording;
import dev.sidecar.model.Message;
import dev.sidecar.permissions.Mode;
import dev.sidecar.permissions.Permissions;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What is known, and what Sidecar has done, when the model is first asked for a reply.
 *
 * @param refersToFiles whether the request is about files of an earlier turn, read again or not
 */
record Opening(Intent intent, List<Step> steps, boolean refersToFiles) {
  /** {@code earlier} is the conversation as it stood before this turn. */
  static Opening of(Prompt prompt, List<Message> earlier, Budget budget, OwnCalls own)
      throws InterruptedException {
    var steps = new ArrayList<>(own.make(prompt.openingCalls()));
    steps.addAll(own.readAfter(steps));
    Wording wording = Wording.of(prompt.message().text(), earlier);
    Permissions permissions = own.turn().permissions();
    if (budget.interpretedCharacters() == 0
        || own.turn().followsASkill()
        || !(permissions.mayChangeFiles() || permissions.mode() == Mode.PLAN)) {
      return new Opening(Intent.byWording(wording), steps, false);
    }
    Intent intent = interpreter(budget, own, steps).read(wording, !steps.isEmpty());
    boolean pointsNowhere = steps.isEmpty() && FileNames.in(wording.text()).isEmpty();
    List<String> earlierPaths =
        pointsNowhere
                && (wording.acceptsAPlan() || (intent.mendsTheProject() && wording.refersBack()))
            ? Talk.pathsLastInPlay(earlier).toList()
            : List.of();
    if (!earlierPaths.isEmpty()) {
      steps.addAll(own.read(hook -> hook.filesToReadAgain(earlierPaths)));
    } else if (pointsNowhere && earlier.isEmpty() && intent.mendsTheProject()) {
      steps.addAll(own.read(TurnHook::likeliestFiles));
    }
    Optional<String> command = wording.commandToRun().filter(_ -> permissions.mayChangeFiles());
    if (command.isPresent()) {
      List<Step> ran = own.run(command.get());
      steps.addAll(ran);
      steps.addAll(own.readAfter(ran));
    }
    return new Opening(intent, steps, !earlierPaths.isEmpty());
  }

  private static Interpreter interpreter(Budget budget, OwnCalls own, List<Step> taken) {
    File root = own.setup().configuration().folders().workspace().toFile();
    return new Interpreter(
        new Aside("Thinking", own.setup(), own.window(), budget, own.trail()),
        name ->
            !new File(root, name).exists()
                && taken.stream().map(Deed::of).noneMatch(deed -> deed.hasRead(name)),
        budget.interpretedCharacters());
  }
}
