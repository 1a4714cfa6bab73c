package dev.sidecar.config;

import static dev.sidecar.config.SettingType.FLAG;
import static dev.sidecar.config.SettingType.NAME;
import static dev.sidecar.config.SettingType.TEXT;
import static dev.sidecar.config.SettingType.URL;
import static dev.sidecar.config.SettingType.atLeast;
import static dev.sidecar.config.SettingType.choice;
import static dev.sidecar.config.SettingType.decimal;
import static dev.sidecar.config.SettingType.integer;
import static dev.sidecar.config.SettingType.mapOf;
import static dev.sidecar.config.SettingType.nullable;
import static dev.sidecar.config.WorkspaceRule.free;
import static dev.sidecar.config.WorkspaceRule.lowers;
import static dev.sidecar.config.WorkspaceRule.needsTrust;
import static dev.sidecar.config.WorkspaceRule.tightens;
import static dev.sidecar.config.WorkspaceRule.tightensEach;

import dev.sidecar.base.Json;
import dev.sidecar.base.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** Every setting. Validation, {@code sidecar config} and the reference page all come from here. */
public final class Settings {
  private static final Map<String, Setting<?>> BY_KEY = new LinkedHashMap<>();

  private static final List<String> MODES = List.of("plan", "manual", "cautious", "autonomous");

  public static final Setting<String> PROVIDER =
      declare(
          "provider",
          choice(List.of("auto", "ollama", "openai-compat")),
          "auto",
          needsTrust(),
          "The backend's protocol. `auto` tells it from the address.");
  public static final Setting<String> BASE_URL =
      declare(
          "baseUrl",
          URL,
          "http://localhost:11434",
          needsTrust(),
          "The backend's address. While it is unset, Sidecar uses a local server that is running.");
  public static final Setting<String> MODEL =
      declare(
          "model",
          NAME,
          "gemma4:e4b",
          needsTrust(),
          "The model. While it is unset, Sidecar picks one that the backend has.");
  public static final Setting<String> TOOL_CALLING =
      declare(
          "toolCalling",
          choice(List.of("auto", "native", "prompt")),
          "auto",
          free(),
          "How tools reach the model: in the API's own field, or described in the prompt. `auto`"
              + " uses the field where the model supports it.");
  public static final Setting<Integer> CONTEXT_LIMIT =
      declare(
          "contextLimit",
          atLeast(0),
          0,
          needsTrust(),
          "The context window, in tokens. 0 finds it from the backend.");
  public static final Setting<Optional<Integer>> OLLAMA_NUM_CTX =
      declare(
          "ollama.numCtx",
          nullable(atLeast(256)),
          Optional.empty(),
          needsTrust(),
          "The window that Ollama loads the model with. `null` chooses one that fits in memory.");
  public static final Setting<Boolean> OLLAMA_DISABLE_THINKING =
      declare(
          "ollama.disableThinking",
          FLAG,
          false,
          free(),
          "Asks a reasoning model on Ollama to answer without thinking first.");
  public static final Setting<Integer> REQUEST_TIMEOUT =
      declare(
          "requestTimeout",
          atLeast(0),
          120,
          free(),
          "Seconds that a reply may pause once it has begun. 0 waits for ever.");
  public static final Setting<Integer> FIRST_TOKEN_TIMEOUT =
      declare(
          "firstTokenTimeout",
          atLeast(0),
          300,
          free(),
          "Seconds to wait for a reply to begin. 0 uses `requestTimeout`. While it is unset, a"
              + " server on this machine gets 30 minutes.");

  public static final Setting<String> AGENT_MODE =
      declare(
          "agentMode",
          choice(MODES),
          "cautious",
          tightens(MODES),
          "What the agent may do without asking.");
  public static final Setting<Map<String, String>> TOOL_PERMISSIONS =
      declare(
          "toolPermissions",
          mapOf(choice(List.of("allow", "ask", "deny"))),
          Map.of(),
          tightensEach(List.of("deny", "ask")),
          "A rule for each named tool, which outranks the mode.");
  public static final Setting<Integer> AGENT_MAX_ITERATIONS =
      declare(
          "agentMaxIterations",
          atLeast(1),
          50,
          lowers(),
          "Model replies in one turn. While it is unset, strong models get 150.");
  public static final Setting<Integer> AGENT_MAX_TOKENS =
      declare(
          "agentMaxTokens",
          atLeast(1000),
          200_000,
          lowers(),
          "The most context that a conversation uses, however large the model's window is.");
  public static final Setting<Integer> MAX_OUTPUT_TOKENS =
      declare("maxOutputTokens", atLeast(16), 32_768, lowers(), "The longest reply, in tokens.");
  public static final Setting<Double> AGENT_TEMPERATURE =
      declare("agentTemperature", decimal(0, 2), 0.2, free(), "The sampling temperature.");
  public static final Setting<Optional<Integer>> AGENT_SEED =
      declare(
          "agentSeed",
          nullable(atLeast(0)),
          Optional.empty(),
          free(),
          "A sampling seed, for repeatable runs.");
  public static final Setting<String> SYSTEM_PROMPT =
      declare("systemPrompt", TEXT, "", free(), "Text that is added to the system prompt.");
  public static final Setting<Integer> SHELL_TIMEOUT =
      declare(
          "shellTimeout",
          integer(1, 86_400),
          120,
          lowers(),
          "Seconds that a command may run, unless the model asks for another limit.");
  public static final Setting<Integer> BUILD_TIMEOUT =
      declare(
          "buildTimeout",
          integer(1, 86_400),
          600,
          lowers(),
          "Seconds that a build or a test run may take.");

  public static final Setting<Boolean> TEXT_CALLS =
      toggle("recovery.textCalls", "Runs tool calls that the model wrote into its text.");
  public static final Setting<Boolean> CALL_REPAIR =
      toggle(
          "recovery.repair", "Mends aliases and harmless damage in a call, and tells the model.");
  public static final Setting<Boolean> CONSTRAINED_RETRY =
      toggle(
          "recovery.constrainedRetry",
          "When a model keeps failing to form a call, asks again with output held to a JSON"
              + " schema.");
  public static final Setting<Boolean> NUDGES =
      toggle(
          "scaffolding.nudges",
          "Prompts a model that announces a step, or says nothing, and stops.");
  public static final Setting<Boolean> LOOP_DETECTION =
      toggle("scaffolding.loopDetection", "Warns, then stops, a model that repeats itself.");
  public static final Setting<Integer> THINKING_CAP =
      declare(
          "scaffolding.thinkingCap",
          atLeast(0),
          8192,
          free(),
          "Tokens of reasoning after which a reply is cut short and asked for again. 0 is no cap.");
  public static final Setting<Boolean> ADAPTIVE_SCAFFOLDING =
      toggle(
          "adaptiveScaffolding.enabled",
          "Sets budgets by the model's tier. When off, every model is `medium`.");
  public static final Setting<Map<String, String>> MODEL_TIER =
      declare(
          "modelTier",
          mapOf(choice(List.of("weak", "medium", "strong"))),
          Map.of(),
          needsTrust(),
          "The tier of a model, by its name or the start of its name.");
  public static final Setting<ObjectNode> SCAFFOLDING_OVERRIDES =
      declare(
          "scaffolding.overrides",
          new SettingType<>(
              "an object",
              node -> node instanceof ObjectNode object ? Optional.of(object) : Optional.empty()),
          Json.object(),
          needsTrust(),
          "Replaces a tier's `maxIterations`, `burstCap`, `maxActionReprompts` or"
              + " `compressionThreshold`.");
  public static final Setting<Boolean> TOOL_TRIM =
      toggle(
          "localToolTrim.enabled",
          "Declares only the commonest tools; the model finds the others with `describe_tool`.");
  public static final Setting<Boolean> DURABLE_INSTRUCTIONS =
      toggle(
          "compaction.durableInstructions",
          "Keeps the rules that you stated, word for word, when the conversation is compacted.");

  public static final Setting<Boolean> VERBOSE_MODE =
      declare(
          "verboseMode",
          FLAG,
          false,
          free(),
          "Shows reasoning, whole tool results and timings in the chat.");

  private Settings() {}

  public static List<Setting<?>> all() {
    return List.copyOf(BY_KEY.values());
  }

  /** Finds a setting by its key, in any letter case, with or without the prefix. */
  public static Optional<Setting<?>> find(String key) {
    String name = key.strip().toLowerCase(Locale.ROOT);
    return Optional.ofNullable(
        BY_KEY.get(
            name.startsWith(Setting.PREFIX) ? name.substring(Setting.PREFIX.length()) : name));
  }

  /** Says that there is no such setting, and which one was probably meant. */
  public static String unknown(String key) {
    String hint =
        Texts.closest(
                key.replaceFirst("(?i)^sidecar\\.", ""), all().stream().map(Setting::key).toList())
            .map(" Did you mean %s?"::formatted)
            .orElse("");
    return "%s is not a setting of this version.%s".formatted(key, hint);
  }

  private static Setting<Boolean> toggle(String key, String description) {
    return declare(key, FLAG, true, free(), description);
  }

  private static <T> Setting<T> declare(
      String key, SettingType<T> type, T defaultValue, WorkspaceRule<T> rule, String description) {
    var setting = new Setting<>(key, type, defaultValue, rule, description);
    BY_KEY.put(key.toLowerCase(Locale.ROOT), setting);
    return setting;
  }
}
