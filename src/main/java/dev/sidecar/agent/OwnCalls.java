package dev.sidecar.agent;

import dev.sidecar.base.Json;
import dev.sidecar.model.RawCall;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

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
    return read(turn.hooks().stream().flatMap(hook -> choice.apply(hook).stream()));
  }

  List<Step> read(Stream<FileSpan> spans) throws InterruptedException {
    return make(spans.map(FileSpan::call).toList());
  }

  List<Step> run(String command) throws InterruptedException {
    return make(
        List.of(new RawCall("run_command", Json.object().put("command", command).toString())));
  }
}
