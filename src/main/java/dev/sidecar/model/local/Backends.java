package dev.sidecar.model.local;

import dev.sidecar.base.Dialog;
import dev.sidecar.base.Environment;
import dev.sidecar.base.UserException;
import dev.sidecar.config.Configuration;
import dev.sidecar.config.Settings;
import dev.sidecar.model.ChatModel;
import dev.sidecar.model.ModelException;
import dev.sidecar.model.http.Endpoint;
import dev.sidecar.model.http.Http;
import dev.sidecar.model.ollama.ModelCard;
import dev.sidecar.model.ollama.Ollama;
import dev.sidecar.model.ollama.OllamaModel;
import dev.sidecar.model.openai.OpenAiModel;
import dev.sidecar.model.openai.OpenAiServer;
import java.net.URI;
import java.util.Optional;

/** Turns the settings into a model that is ready to answer. */
public final class Backends {
  private Backends() {}

  public static ChatModel connect(
      Configuration configuration, Environment environment, Dialog dialog)
      throws InterruptedException {
    var http = new Http(environment);
    Endpoint endpoint = http.at(URI.create(configuration.get(Settings.BASE_URL)));
    if (configuration.isSet(Settings.BASE_URL)) {
      endpoint = endpoint.withKey(environment, Environment.API_KEY);
    } else if (environment.get("SIDECAR_DISCOVERY").equals(Optional.of("off"))) {
      throw new UserException("No backend is set. Name one with --base-url.");
    }
    String provider = configuration.get(Settings.PROVIDER);
    String name = configuration.get(Settings.MODEL);
    ChatModel model;
    if (provider.equals("ollama")
        || (provider.equals("auto") && endpoint.base().getPort() == Ollama.USUAL_PORT)) {
      var ollama = new Ollama(endpoint);
      ModelCard card =
          ollama
              .card(name)
              .orElseThrow(() ->
                  new ModelException(
                      ModelException.Kind.MODEL_MISSING, "Ollama does not have " + name));
      int window =
          configuration
              .get(Settings.OLLAMA_NUM_CTX)
              .orElse(Math.min(16_384, card.trainedWindow().orElse(16_384)));
      model = new OllamaModel(ollama, card, window, configuration, http);
    } else {
      model = new OpenAiModel(OpenAiServer.locate(endpoint), name, configuration, http);
    }
    return new PromptedTools(model, configuration.get(Settings.TOOL_CALLING));
  }
}
