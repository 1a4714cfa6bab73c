package dev.sidecar.model.http;

import dev.sidecar.model.ChatModel;
import dev.sidecar.model.ChatRequest;
import dev.sidecar.model.ModelProfile;
import dev.sidecar.model.ModelSource;
import dev.sidecar.model.Reply;
import dev.sidecar.model.ReplyListener;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import tools.jackson.databind.node.ObjectNode;

/**
 * A model whose protocol is all in how a request is written and a reply is read. Its connections
 * belong to whoever made the channel.
 */
public record HttpModel(
    ModelSource source,
    ChatChannel channel,
    BiFunction<ChatRequest, ModelProfile, ObjectNode> writer,
    Function<ReplyListener, StreamDecoder> readers)
    implements ChatModel {
  @Override
  public ModelProfile profile() {
    return channel.profile();
  }

  @Override
  public Reply chat(ChatRequest request, ReplyListener listener) throws InterruptedException {
    return channel.send(writer.apply(request, profile()), readers, listener);
  }

  @Override
  public List<String> available() throws InterruptedException {
    return source.models();
  }

  @Override
  public void close() {}
}
