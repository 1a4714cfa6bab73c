package dev.sidecar.agent;

import dev.sidecar.agent.conversation.Conversation;
import dev.sidecar.agent.conversation.Prefix;
import dev.sidecar.config.Configuration;
import dev.sidecar.model.ChatModel;
import java.util.function.Supplier;

/**
 * What one conversation with one model is made of.
 *
 * @param prefix makes the system prompt and the tool list afresh
 * @param onCompacted is told when the model has lost sight of earlier results
 */
public record Setup(
    Configuration configuration,
    ChatModel model,
    Toolbox toolbox,
    Conversation conversation,
    Frontend frontend,
    Supplier<Prefix> prefix,
    Runnable onCompacted) {}
