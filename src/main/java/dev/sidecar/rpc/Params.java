package dev.sidecar.rpc;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * A message's parameters. One that is missing or of the wrong type is an "invalid params" error.
 */
public record Params(JsonNode json) {
  public String text(String name) {
    return optionalText(name).orElseThrow(() -> wrong(name, "a string"));
  }

  public Optional<String> optionalText(String name) {
    if (!has(name)) {
      return Optional.empty();
    }
    if (!json.path(name).isString()) {
      throw wrong(name, "a string");
    }
    return Optional.of(json.path(name).asString());
  }

  public Path path(String name) {
    String path = text(name);
    if (!new File(path).isAbsolute() || path.indexOf('\0') >= 0) {
      throw wrong(name, "an absolute path");
    }
    return Path.of(path);
  }

  public int integer(String name) {
    if (!json.path(name).isInt()) {
      throw wrong(name, "an integer");
    }
    return json.path(name).asInt();
  }

  /** One that is absent is empty. */
  public Params object(String name) {
    if (has(name) && !json.path(name).isObject()) {
      throw wrong(name, "an object");
    }
    return new Params(json.path(name));
  }

  /** One that is absent is empty. */
  public List<Params> objects(String name) {
    JsonNode list = json.path(name);
    if (has(name) && !(list.isArray() && list.valueStream().allMatch(JsonNode::isObject))) {
      throw wrong(name, "a list of objects");
    }
    return list.valueStream().map(Params::new).toList();
  }

  public boolean has(String name) {
    return json.hasNonNull(name);
  }

  private static RpcException wrong(String name, String type) {
    return RpcException.invalidParams("\"%s\" must be %s.".formatted(name, type));
  }
}
