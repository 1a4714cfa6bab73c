package dev.sidecar.agent;

import dev.sidecar.config.Settings;
import dev.sidecar.model.Reply;
import dev.sidecar.model.ReplyListener;
import dev.sidecar.model.recovery.Reading;
import dev.sidecar.model.recovery.ReplyReader;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Follows one reply as it arrives: shows its prose and reasoning, and collects calls from its text.
 */
final class ReplyStream implements ReplyListener {
  private final Setup setup;
  private final boolean constrained;
  private final int repeatedCharacters;
  private RunawayGuard guard;
  private ReplyReader reader;

  /** A constrained reply is one JSON value, which is not for the user's eyes. */
  ReplyStream(Setup setup, boolean constrained, int repeatedCharacters) {
    // It may hold a file, which can rightly repeat itself for longer than prose.
    this.repeatedCharacters = constrained ? 5 * repeatedCharacters : repeatedCharacters;
    this.setup = setup;
    this.constrained = constrained;
    guard = new RunawayGuard(setup.configuration(), this.repeatedCharacters);
    reader = newReader();
  }

  @Override
  public void text(String delta) {
    if (constrained) {
      guard.prose(delta);
    } else {
      reader.accept(delta);
    }
  }

  @Override
  public void reasoning(String delta) {
    guard.reasoning(delta);
    setup.frontend().show(new Event.Reasoning(delta));
  }

  @Override
  public void retrying(String reason, Duration wait) {
    guard = new RunawayGuard(setup.configuration(), repeatedCharacters);
    reader = newReader();
    setup.frontend().show(new Event.Retrying(reason, wait));
  }

  @Override
  public void warning(String message) {
    setup.frontend().warn(message);
  }

  Response finish(Reply reply) {
    Reading reading = reader.finish();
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
        setup.frontend().show(new Event.Text(formed.text()));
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

  private ReplyReader newReader() {
    boolean prompted = !setup.model().profile().nativeTools();
    var fresh =
        new ReplyReader(
            setup.toolbox().resolver(),
            prompted || setup.configuration().get(Settings.TEXT_CALLS),
            new ReplyListener() {
              @Override
              public void text(String delta) {
                guard.prose(delta);
                setup.frontend().show(new Event.Text(delta));
              }

              @Override
              public void reasoning(String delta) {
                ReplyStream.this.reasoning(delta);
              }
            });
    return prompted ? fresh.toldToWait() : fresh;
  }
}
