package dev.sidecar.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Writes a tiny model that real servers load and that says what it is told to.
 *
 * <p>Each token's embedding is its own axis, and the one block adds nothing, so the output layer is
 * a table from the last token to the next. A chat template picks the reply by ending the prompt
 * with a cue.
 */
public final class ScriptedGguf {
  /** The last token of an ordinary ChatML prompt. */
  public static final String NEW_TURN = "\n";

  private static final int WIDTH = 320;
  private static final int HEADS = 5;
  private static final int HIDDEN = 32;
  private static final int ALIGNMENT = 32;
  private static final int NORMAL = 1;
  private static final int CONTROL = 3;

  private record Tensor(String name, int rows, int columns, FloatBuffer values) {}

  private final List<String> tokens = new ArrayList<>();
  private final List<Integer> kinds = new ArrayList<>();
  private final Map<Integer, Integer> successors = new HashMap<>();
  private final String chatTemplate;
  private final int start;
  private final int end;

  /** An empty {@code chatTemplate} makes a base model. */
  public ScriptedGguf(String chatTemplate) {
    this.chatTemplate = chatTemplate;
    IntStream.range(0, 256).forEach(value -> add(Character.toString(visible(value)), NORMAL));
    add("~~", NORMAL); // Servers want at least one merge.
    start = add("<|im_start|>", CONTROL);
    end = add("<|im_end|>", CONTROL);
  }

  /**
   * After {@code cue}, which is {@link #NEW_TURN} or a new control token, says one piece a token.
   */
  public ScriptedGguf after(String cue, String... pieces) {
    int last = cue.equals(NEW_TURN) ? '\n' : add(cue, CONTROL);
    for (String piece : pieces) {
      var spelled = new StringBuilder();
      for (byte value : piece.getBytes(UTF_8)) {
        spelled.appendCodePoint(visible(Byte.toUnsignedInt(value)));
      }
      int next = add(spelled.toString(), NORMAL);
      successors.put(last, next);
      last = next;
    }
    successors.put(last, end);
    return this;
  }

  public Path writeTo(Path file) throws IOException {
    while (tokens.size() < WIDTH) {
      add("[unused" + tokens.size() + "]", NORMAL);
    }
    List<Tensor> tensors = tensors();
    Map<String, Object> metadata = metadata();
    ByteBuffer out = ByteBuffer.allocate(4 << 20).order(ByteOrder.LITTLE_ENDIAN);
    out.put("GGUF".getBytes(UTF_8)).putInt(3).putLong(tensors.size()).putLong(metadata.size());
    metadata.forEach((key, value) -> putValue(putString(out, key), value));
    long offset = 0;
    for (Tensor tensor : tensors) {
      putString(out, tensor.name()).putInt(tensor.rows() == 1 ? 1 : 2).putLong(tensor.columns());
      if (tensor.rows() > 1) {
        out.putLong(tensor.rows());
      }
      out.putInt(0).putLong(offset); // F32; every tensor's size is a multiple of the alignment.
      offset += (long) Float.BYTES * tensor.values().capacity();
    }
    out.position(Math.ceilDiv(out.position(), ALIGNMENT) * ALIGNMENT);
    for (Tensor tensor : tensors) {
      for (float value : tensor.values().array()) {
        out.putFloat(value);
      }
    }
    byte[] content = new byte[out.position()];
    out.get(0, content);
    return Files.write(file, content);
  }

  private int add(String token, int kind) {
    assertThat(tokens).as("each piece and cue must be a new token").doesNotContain(token);
    tokens.add(token);
    kinds.add(kind);
    return tokens.size() - 1;
  }

  /** GPT-2's alphabet: printable bytes stand for themselves, and the others follow 255. */
  private static int visible(int value) {
    return isPrintable(value)
        ? value
        : 256 + (int) IntStream.range(0, value).filter(each -> !isPrintable(each)).count();
  }

  private static boolean isPrintable(int value) {
    return (value > 32 && value < 127) || (value > 160 && value != 173);
  }

  private List<Tensor> tensors() {
    Tensor embedding = filled("token_embd", WIDTH, WIDTH, 0);
    Tensor output = filled("output", WIDTH, WIDTH, 0);
    for (int token = 0; token < WIDTH; token++) {
      embedding.values().put(token * WIDTH + token, 1);
      output.values().put(successors.getOrDefault(token, end) * WIDTH + token, 3);
    }
    return List.of(
        embedding,
        output,
        filled("output_norm", 1, WIDTH, 1),
        filled("blk.0.attn_norm", 1, WIDTH, 1),
        filled("blk.0.ffn_norm", 1, WIDTH, 1),
        filled("blk.0.attn_q", WIDTH, WIDTH, 0),
        filled("blk.0.attn_k", WIDTH / HEADS, WIDTH, 0),
        filled("blk.0.attn_v", WIDTH / HEADS, WIDTH, 0),
        filled("blk.0.attn_output", WIDTH, WIDTH, 0),
        filled("blk.0.ffn_gate", HIDDEN, WIDTH, 0),
        filled("blk.0.ffn_up", HIDDEN, WIDTH, 0),
        filled("blk.0.ffn_down", WIDTH, HIDDEN, 0));
  }

  private static Tensor filled(String name, int rows, int columns, float value) {
    float[] values = new float[rows * columns];
    Arrays.fill(values, value);
    return new Tensor(name + ".weight", rows, columns, FloatBuffer.wrap(values));
  }

  private Map<String, Object> metadata() {
    var keys = new LinkedHashMap<String, Object>();
    keys.put("general.architecture", "llama");
    keys.put("general.file_type", 0);
    keys.put("llama.context_length", 16_384);
    keys.put("llama.embedding_length", WIDTH);
    keys.put("llama.block_count", 1);
    keys.put("llama.feed_forward_length", HIDDEN);
    keys.put("llama.attention.head_count", HEADS);
    keys.put("llama.attention.head_count_kv", 1);
    keys.put("llama.attention.layer_norm_rms_epsilon", 1e-5f);
    keys.put("llama.rope.dimension_count", WIDTH / HEADS);
    keys.put("llama.vocab_size", WIDTH);
    keys.put("tokenizer.ggml.model", "gpt2");
    keys.put("tokenizer.ggml.pre", "gpt-2");
    keys.put("tokenizer.ggml.tokens", tokens);
    keys.put("tokenizer.ggml.token_type", kinds);
    keys.put("tokenizer.ggml.merges", List.of("~ ~"));
    keys.put("tokenizer.ggml.bos_token_id", start);
    keys.put("tokenizer.ggml.eos_token_id", end);
    keys.put("tokenizer.ggml.add_bos_token", false);
    if (!chatTemplate.isEmpty()) {
      keys.put("tokenizer.chat_template", chatTemplate);
    }
    return keys;
  }

  private static void putValue(ByteBuffer out, Object value) {
    switch (value) {
      case Integer number -> out.putInt(4).putInt(number);
      case Float number -> out.putInt(6).putFloat(number);
      case Boolean flag -> out.putInt(7).put((byte) (flag ? 1 : 0));
      case String text -> putString(out.putInt(8), text);
      case List<?> list -> {
        out.putInt(9).putInt(list.getFirst() instanceof String ? 8 : 5).putLong(list.size());
        for (Object element : list) {
          if (element instanceof String text) {
            putString(out, text);
          } else {
            out.putInt((Integer) element);
          }
        }
      }
      default -> throw new AssertionError(value);
    }
  }

  private static ByteBuffer putString(ByteBuffer out, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return out.putLong(bytes.length).put(bytes);
  }
}
