package dev.sidecar.base;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** The dialog of work in the background: it shows nothing, and every answer is no. */
public enum Unattended implements Dialog, Dialog.Progress {
  DIALOG;

  @Override
  public void tell(String message) {}

  @Override
  public void warn(String message) {}

  @Override
  public boolean isInteractive() {
    return false;
  }

  @Override
  public boolean confirm(String question) {
    return false;
  }

  @Override
  public OptionalInt choose(String question, List<String> options) {
    return OptionalInt.empty();
  }

  @Override
  public Optional<String> ask(String question) {
    return Optional.empty();
  }

  @Override
  public Progress progress(String label) {
    return this;
  }

  @Override
  public void update(String stage, long done, long total) {}

  @Override
  public void close() {}
}
