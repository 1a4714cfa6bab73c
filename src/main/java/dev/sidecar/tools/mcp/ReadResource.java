package dev.sidecar.tools.mcp;

import static java.util.stream.Collectors.joining;

import dev.sidecar.agent.Action;
import dev.sidecar.agent.Arguments;
import dev.sidecar.agent.PermissionClass;
import dev.sidecar.agent.Tool;
import dev.sidecar.base.Texts;
import dev.sidecar.mcpclient.Contents;
import dev.sidecar.model.Parameter;
import dev.sidecar.model.ToolSpec;
import tools.jackson.databind.JsonNode;

/** Lists a server's resources, or reads one. */
record ReadResource(Calls calls) implements Tool {
  static final String NAME = "resources";

  @Override
  public PermissionClass permissionClass() {
    return Calls.UNKNOWN_EFFECTS;
  }

  @Override
  public ToolSpec spec() {
    return ToolSpec.of(
        Names.of(calls.peer().name(), NAME),
        "Read one of this server's resources. Without a uri, list them.",
        Parameter.optional("uri", Parameter.Type.STRING, ""));
  }

  @Override
  public Action prepare(Arguments arguments) {
    String uri = arguments.optionalText("uri").orElse("").strip();
    return calls.action(
        spec().name(),
        uri,
        (link, _) ->
            new Calls.Answer(
                uri.isEmpty()
                    ? link.resources().stream().map(ReadResource::line).collect(joining("\n"))
                    : Contents.ofResource(link.read(uri)),
                false));
  }

  private static String line(JsonNode resource) {
    return "%s: %s"
        .formatted(
            resource.path(resource.has("uri") ? "uri" : "uriTemplate").asString(""),
            Texts.oneLine(
                resource.path("description").asString(resource.path("name").asString("")), 160));
  }
}
