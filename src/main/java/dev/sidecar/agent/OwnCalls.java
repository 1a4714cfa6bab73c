package dev.sidecar.agent;

import dev.sidecar.base.Json;
import dev.sidecar.model.RawCall;
import java.util.List;
import java.util.function.Function;

/** Makes calls in the model's name, under the usual permissions. */
record OwnCalls(Setup setup, Turn turn, AuditTrail trail, ContextWindow window) {
  List<Step> make(List<RawCall> calls) throws InterruptedException {
    return calls.isEmpty()
        ? List.of()
        : Dispatcher.run(
            setup,
            turn,
            trail,
            Response.calling(calls),
            calls.size(),
            window.resultLimit(calls.size()));
  }

  /** Reads the files that {@code steps} point to. */
  List<Step> readAfter(List<Step> steps) throws InterruptedException {
    return read(hook -> hook.filesToRead(steps));
  }

  List<Step> read(Function<TurnHook, List<FileSpan>> choice) throws InterruptedException {
    return make(
        turn.hooks().stream()
            .flatMap(hook -> choice.apply(hook).stream())
            .map(FileSpan::call)
            .toList());
  }

  List<Step> run(String command) throws InterruptedException {
    return make(
        List.of(new RawCall("run_command", Json.object().put("command", command).toString())));
  }
}
