package dev.sidecar.acp;

import dev.sidecar.base.Json;
import dev.sidecar.rpc.RpcException;
import dev.sidecar.workspace.Buffers;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The editor's buffers, through {@code fs/read_text_file} and {@code fs/write_text_file}. */
record EditorBuffers(Editor editor) implements Buffers {
  @Override
  public Optional<String> text(Path file) throws IOException {
    if (!editor.abilities().readsBuffers()) {
      return Optional.empty();
    }
    try {
      return request("fs/read_text_file", file, Json.object()).path("content").stringValueOpt();
    } catch (RpcException _) {
      return Optional.empty(); // Editors refuse files that are new, or outside their project.
    }
  }

  @Override
  public boolean canReplace() {
    return editor.abilities().writesBuffers();
  }

  @Override
  public boolean replace(Path file, String text) throws IOException {
    try {
      request("fs/write_text_file", file, Json.object().put("content", text));
      return true;
    } catch (RpcException _) {
      return false;
    }
  }

  private JsonNode request(String method, Path file, ObjectNode params) throws IOException {
    try {
      return editor.request(method, params.put("path", editor.spelling().of(file)));
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the turn was stopped");
    }
  }
}
