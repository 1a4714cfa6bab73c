package dev.sidecar.model;

import java.util.List;

/** A service that has models. */
public interface ModelSource {
  /** The chat models that it offers. */
  List<String> models() throws InterruptedException;

  ChatModel open(String name) throws InterruptedException;
}
