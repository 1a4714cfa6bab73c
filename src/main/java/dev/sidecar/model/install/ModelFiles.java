package dev.sidecar.model.install;

import static java.util.stream.Collectors.joining;

import dev.sidecar.base.UserException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Picks, from a repository's or a folder's files, the ones that make up one model. */
final class ModelFiles {
  /** A small model loses the most to quantisation, and can afford eight bits. */
  private static final long SMALL_AT_EIGHT_BITS = 3_000_000_000L;

  private static final List<String> USUAL_FIRST =
      List.of(
          "Q4_K_M", "Q4_K_S", "Q4_K_XL", "Q5_K_M", "Q4_0", "MXFP4", "Q6_K", "Q8_0", "F16", "BF16");
  private static final Pattern NOT_A_WHOLE_MODEL =
      Pattern.compile("(?i)mmproj|imatrix|-\\d{5}-of-\\d{5}");
  private static final Pattern SAFETENSORS_PART =
      Pattern.compile(
          "model[\\w.-]*\\.safetensors|(config|generation_config|tokenizer|tokenizer_config|special_tokens_map|added_tokens|preprocessor_config|chat_template)\\.json|tokenizer\\.model|chat_template\\.jinja");

  /** A file on offer; {@code sha256} is empty where none is published. */
  record Offered(String path, long bytes, Optional<String> sha256) {
    boolean isWeights() {
      return isGguf(path) || path.endsWith(".safetensors");
    }
  }

  private ModelFiles() {}

  static boolean isGguf(String path) {
    return path.toLowerCase(Locale.ROOT).endsWith(".gguf");
  }

  /** One GGUF file where there is one, else the safetensors and what describes them. */
  static List<Offered> pick(String source, List<Offered> files, Optional<String> quantization) {
    List<Offered> ggufs =
        files.stream()
            .filter(file -> isGguf(file.path()) && !NOT_A_WHOLE_MODEL.matcher(file.path()).find())
            .toList();
    if (!ggufs.isEmpty()) {
      return List.of(
          quantization.isEmpty()
              ? sensible(ggufs)
              : quantized(ggufs, quantization.get())
                  .orElseThrow(() ->
                      new UserException(
                          "%s has no %s file. It has: %s"
                              .formatted(
                                  source,
                                  quantization.get(),
                                  ggufs.stream().map(Offered::path).collect(joining(", "))))));
    }
    List<Offered> parts =
        files.stream().filter(file -> SAFETENSORS_PART.matcher(file.path()).matches()).toList();
    if (parts.stream().noneMatch(Offered::isWeights)
        || parts.stream().noneMatch(file -> file.path().equals("config.json"))) {
      throw new UserException(
          source
              + " holds neither a GGUF in one file nor model.safetensors with config.json. Choose"
              + " another copy of the model.");
    }
    return parts;
  }

  /** What to quantise 16-bit weights to. */
  static String quantizationFor(long bytes) {
    return bytes / 2 <= SMALL_AT_EIGHT_BITS ? "Q8_0" : "Q4_K_M";
  }

  private static Offered sensible(List<Offered> ggufs) {
    return quantized(ggufs, "Q8_0")
        .filter(file -> file.bytes() <= SMALL_AT_EIGHT_BITS)
        .or(() -> USUAL_FIRST.stream().flatMap(name -> quantized(ggufs, name).stream()).findFirst())
        .orElse(ggufs.getFirst());
  }

  private static Optional<Offered> quantized(List<Offered> ggufs, String quantization) {
    var named = Pattern.compile("(?i)(?<![a-z0-9])" + Pattern.quote(quantization) + "\\.gguf$");
    return ggufs.stream().filter(file -> named.matcher(file.path()).find()).findFirst();
  }
}
