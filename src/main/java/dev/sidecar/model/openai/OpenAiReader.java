package dev.sidecar.model.openai;

import dev.sidecar.base.Json;
import dev.sidecar.model.Reply;
import dev.sidecar.model.ReplyListener;
import dev.sidecar.model.http.Refusal;
import dev.sidecar.model.http.ReplyReader;
import java.io.EOFException;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads server-sent events, or the single JSON object of a server that does not stream. */
final class OpenAiReader implements ReplyReader {
  private static final Pattern OTHER_FIELD = Pattern.compile(":|event:|id:|retry:");

  private static final Pattern HEARTBEAT = Pattern.compile("(?i)(ping|keep-?alive|heartbeat)?");

  private final ReplyListener listener;
  private final StringBuilder text = new StringBuilder();
  private final StringBuilder reasoning = new StringBuilder();
  private final CallAssembler calls = new CallAssembler();
  private final ObjectNode opaque = Json.object();
  private final StringBuilder unparsedEvent = new StringBuilder();
  private final StringBuilder unframed = new StringBuilder();
  private Reply.Usage usage = new Reply.Usage(0, 0);
  private String finishReason = "";
  private boolean complete;

  OpenAiReader(ReplyListener listener) {
    this.listener = listener;
  }

  @Override
  public void read(String line) throws IOException {
    if (line.startsWith("\uFEFF")) {
      read(line.replaceFirst("^\uFEFF+", "")); // An event stream may open with a byte order mark.
    } else if (line.startsWith("data:")) {
      data(line.substring("data:".length()).strip());
    } else if (line.isEmpty()) {
      requireNoDamage();
    } else if (line.startsWith("error:")) {
      Refusal.check(Json.object().put("error", line.substring("error:".length()).strip()));
    } else if (!OTHER_FIELD.matcher(line).lookingAt()) {
      unframed.append(line).append('\n');
    }
  }

  @Override
  public boolean hasBegun() {
    return !text.isEmpty() || !reasoning.isEmpty() || !calls.isEmpty();
  }

  @Override
  public boolean isComplete() {
    return complete;
  }

  @Override
  public Reply finish() throws IOException {
    requireNoDamage();
    if (!complete && finishReason.isEmpty() && !unframed.toString().isBlank()) {
      wholeBody(unframed.toString());
    }
    if ((!complete && finishReason.isEmpty())
        || finishReason.equals("error")
        || finishReason.equals("abort")) {
      throw new EOFException("the reply broke off before its end");
    }
    boolean cutOff =
        Set.of("length", "max_tokens", "model_length", "content_filter").contains(finishReason);
    return new Reply(text.toString(), reasoning.toString(), calls.calls(), cutOff, usage, opaque);
  }

  private void data(String payload) throws IOException {
    if (payload.equals("[DONE]")) {
      complete = true;
    } else if (!HEARTBEAT.matcher(payload).matches()) {
      // An event may span several lines, and some servers put no blank line between events.
      Optional<JsonNode> chunk = parse(unparsedEvent.append(payload).toString());
      if (chunk.isPresent()) {
        unparsedEvent.setLength(0);
        chunk(chunk.get());
      }
    }
  }

  /** Skipping an event could drop a piece from the middle of a file that the model is writing. */
  private void requireNoDamage() throws IOException {
    if (!unparsedEvent.isEmpty()) {
      throw new IOException("a part of the reply was damaged");
    }
  }

  private void wholeBody(String body) throws IOException {
    JsonNode answer = parse(body).orElse(Json.object());
    Refusal.check(answer);
    if (answer.at("/choices/0/message").isObject()) {
      chunk(answer);
      complete = true;
    } else if (!hasBegun()) {
      throw Refusal.foreign(body);
    }
  }

  private void chunk(JsonNode chunk) throws Refusal {
    Refusal.check(chunk);
    JsonNode counts = chunk.path("usage");
    if (counts.isObject()) {
      usage =
          new Reply.Usage(
              counts.path("prompt_tokens").asInt(0), counts.path("completion_tokens").asInt(0));
    }
    JsonNode choice = chunk.path("choices").path(0);
    Refusal.check(choice);
    delta(choice.has("delta") ? choice.path("delta") : choice.path("message"));
    String reason = choice.path("finish_reason").asString("");
    if (!reason.isEmpty()) {
      finishReason = reason;
    }
  }

  private void delta(JsonNode delta) {
    // vLLM sends the same words under both names.
    String thought = delta.path("reasoning_content").asString("");
    think(thought.isEmpty() ? delta.path("reasoning").asString("") : thought);
    JsonNode content = delta.path("content");
    say(content.asString("") + delta.path("refusal").asString(""));
    for (JsonNode part : content) {
      part.path("thinking").forEach(piece -> think(piece.path("text").asString("")));
      say(part.path("text").asString(""));
    }
    delta.path("tool_calls").forEach(calls::add);
    if (delta.path("function_call").isObject() && delta.path("tool_calls").isEmpty()) {
      calls.add(Json.object().set("function", delta.path("function_call")));
    }
    delta.path("reasoning_details").forEach(this::keepDetail);
    if (delta.hasNonNull("extra_content")) {
      opaque.set("extra_content", delta.path("extra_content"));
    }
  }

  /** OpenRouter streams signed reasoning in pieces, and wants each block back whole. */
  private void keepDetail(JsonNode piece) {
    ArrayNode details = opaque.withArrayProperty("reasoning_details");
    if (details.path(details.size() - 1) instanceof ObjectNode block
        && piece instanceof ObjectNode next
        && block.path("type").asString("").equals("reasoning.text")
        && block.path("type").equals(next.path("type"))
        && block.path("index").equals(next.path("index"))) {
      String joined = block.path("text").asString("") + next.path("text").asString("");
      block.setAll(next.removeNulls()).put("text", joined);
    } else {
      details.add(piece);
    }
  }

  private void say(String piece) {
    if (!piece.isEmpty()) {
      text.append(piece);
      listener.text(piece);
    }
  }

  private void think(String piece) {
    if (!piece.isEmpty()) {
      reasoning.append(piece);
      listener.reasoning(piece);
    }
  }

  private static Optional<JsonNode> parse(String json) {
    try {
      return Optional.of(Json.STRICT.readTree(json));
    } catch (JacksonException e) {
      return Optional.empty();
    }
  }
}
