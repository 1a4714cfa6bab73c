package dev.sidecar.app.assist;

import dev.sidecar.agent.Frontend;
import dev.sidecar.base.KeyVault;
import dev.sidecar.base.Unanswered;
import dev.sidecar.base.Unattended;
import dev.sidecar.model.ModelLender;
import dev.sidecar.model.ModelSource;
import java.util.Optional;

/** A front end's keys and models, without its voice: typing must never bring up a question. */
record Quiet(Frontend frontend) implements Unanswered, ModelLender {
  @Override
  public Optional<KeyVault> keyVault() {
    return frontend.keyVault();
  }

  @Override
  public Optional<ModelSource> lentModels() {
    return frontend.lentModels();
  }

  @Override
  public void tell(String message) {}

  @Override
  public void warn(String message) {}

  @Override
  public Progress progress(String label) {
    return Unattended.DIALOG;
  }
}
