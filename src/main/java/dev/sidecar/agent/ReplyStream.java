package dev.sidecar.agent;

import dev.sidecar.config.Settings;
import dev.sidecar.model.Reply;
import dev.sidecar.model.ReplyListener;
import dev.sidecar.model.recovery.Reading;
import dev.sidecar.model.recovery.ReplyReader;
import java.util.List;
import java.util.Optional;

/**
 * Follows one reply as it arrives: shows its prose and reasoning, and collects calls from its text.
 */
final class ReplyStream extends GuardedStream {
  private final boolean constrained;

  /** A constrained reply is one JSON value, which is not for the user's eyes. */
  ReplyStream(Setup setup, boolean constrained, int repeatedCharacters) {
    // It may hold a file, which can rightly repeat itself for longer than prose.
    super(
        setup,
        constrained ? 5 * repeatedCharacters : repeatedCharacters,
        visible -> reader(setup, visible));
    this.constrained = constrained;
  }

  @Override
  public void text(String delta) {
    if (constrained) {
      stopIfRepeating(delta);
    } else {
      super.text(delta);
    }
  }

  @Override
  void prose(String delta) {
    stopIfRepeating(delta);
    show(new Event.Text(delta));
  }

  Response finish(Reply reply) {
    Reading reading = finishReading();
    String reasoning = reply.reasoning() + reading.reasoning();
    if (reply.cutOff()) {
      // A server may have closed the last call's JSON itself, so no call from here is trusted.
      return new Response(
          reading.text(),
          reasoning,
          List.of(),
          Optional.of(new Response.Fault.CutOff()),
          reply.opaque());
    }
    if (constrained) {
      Response formed = CallSchema.read(reply.text());
      if (!formed.text().isEmpty()) {
        show(new Event.Text(formed.text()));
      }
      return formed;
    }
    // Some servers leave a call in the text that they have also parsed; it must not run twice.
    boolean parsedByServer = !reply.calls().isEmpty();
    return new Response(
        reading.text(),
        reasoning,
        parsedByServer ? reply.calls() : reading.calls(),
        parsedByServer ? Optional.empty() : reading.damage().map(Response.Fault.Damaged::new),
        reply.opaque());
  }

  private static ReplyReader reader(Setup setup, ReplyListener visible) {
    boolean prompted = !setup.model().profile().nativeTools();
    var fresh =
        new ReplyReader(
            setup.toolbox().resolver(),
            prompted || setup.configuration().get(Settings.TEXT_CALLS),
            visible);
    return prompted ? fresh.toldToWait() : fresh;
  }
}
