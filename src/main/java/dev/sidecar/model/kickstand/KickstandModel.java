package dev.sidecar.model.kickstand;

import dev.sidecar.model.ChatModel;
import dev.sidecar.model.ChatRequest;
import dev.sidecar.model.ForwardingModel;
import dev.sidecar.model.ModelException;
import dev.sidecar.model.Reply;
import dev.sidecar.model.ReplyListener;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** Loads its model when Kickstand has not, or has given it too small a window. */
final class KickstandModel extends ForwardingModel {
  private final Kickstand server;
  private final AtomicBoolean hasOurWindow = new AtomicBoolean();

  KickstandModel(ChatModel model, Kickstand server) {
    super(model);
    this.server = server;
  }

  @Override
  public Reply chat(ChatRequest request, ReplyListener listener) throws InterruptedException {
    try {
      return super.chat(request, listener);
    } catch (ModelException e) {
      boolean cramped = e.kind() == ModelException.Kind.OVERFLOW && !hasOurWindow.get();
      if (cramped) {
        server.unload(profile().name());
      } else if (e.kind() != ModelException.Kind.MODEL_MISSING) {
        throw e;
      }
      server.load(profile().name());
      hasOurWindow.set(true);
      return super.chat(request, listener);
    }
  }

  @Override
  public List<String> available() throws InterruptedException {
    return server.models();
  }
}
