package dev.sidecar.context;

import static java.util.Objects.requireNonNull;

import dev.sidecar.agent.Action;
import dev.sidecar.agent.Gate;
import dev.sidecar.agent.Prompt;
import dev.sidecar.agent.ToolException;
import dev.sidecar.agent.ToolResult;
import dev.sidecar.base.Json;
import dev.sidecar.base.Texts;
import dev.sidecar.base.UserException;
import dev.sidecar.model.Image;
import dev.sidecar.model.Message;
import dev.sidecar.model.ModelProfile;
import dev.sidecar.model.RawCall;
import dev.sidecar.permissions.Access;
import dev.sidecar.workspace.ProjectPath;
import dev.sidecar.workspace.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Brings the files, folders and pictures that a message names with {@code @} into the turn. */
public record Mentions(Workspace workspace, Gate gate, Path workingDirectory) {
  private static final Pattern MENTION =
      Pattern.compile("(?<![^\\s(\\[])@(?:file:|folder:)?(?:\"([^\"\\n]+)\"|(\\S+))");
  private static final Pattern TRAILING_PUNCTUATION = Pattern.compile("[.,;:!?)\\]'\"]{1,8}$");
  private static final Map<String, String> IMAGE_TYPES =
      Map.of(
          "png",
          "image/png",
          "jpg",
          "image/jpeg",
          "jpeg",
          "image/jpeg",
          "gif",
          "image/gif",
          "webp",
          "image/webp");
  private static final int MOST_IMAGE_BYTES = 10 << 20;

  /** A word that names nothing, such as an annotation or a handle, is left as it is. */
  public Prompt expand(String text, ModelProfile model) throws InterruptedException {
    var calls = new ArrayList<RawCall>();
    var images = new ArrayList<Image>();
    for (ProjectPath path : named(text)) {
      String extension = path.shown().substring(path.shown().lastIndexOf('.') + 1);
      String imageType = IMAGE_TYPES.get(extension.toLowerCase(Locale.ROOT));
      if (imageType != null && Files.isRegularFile(path.real())) {
        images.add(
            new Image(imageType, Base64.getEncoder().encodeToString(readImage(path, model))));
      } else {
        String tool = Files.isDirectory(path.real()) ? "list_directory" : "read_file";
        calls.add(new RawCall(tool, Json.object().put("path", path.shown()).toString()));
      }
    }
    return new Prompt(new Message.User(text, images, Message.Origin.PERSON), List.of(), calls);
  }

  private List<ProjectPath> named(String text) {
    return MENTION
        .matcher(text)
        .results()
        .map(match -> requireNonNull(match.group(1) != null ? match.group(1) : match.group(2)))
        .flatMap(name ->
            existing(name)
                .or(() -> existing(TRAILING_PUNCTUATION.matcher(name).replaceFirst("")))
                .stream())
        .distinct()
        .toList();
  }

  private Optional<ProjectPath> existing(String name) {
    try {
      for (Path base : List.of(workspace.root(), workingDirectory)) {
        if (!name.isEmpty() && Files.exists(base.resolve(name))) {
          return Optional.of(workspace.resolve(base.resolve(name).toString()));
        }
      }
      return Optional.empty();
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  private byte[] readImage(ProjectPath path, ModelProfile model) throws InterruptedException {
    if (!model.vision()) {
      throw new UserException(
          "%s cannot see images. Choose a model that can with /model, or leave out %s."
              .formatted(model.name(), path));
    }
    try {
      gate.pass(
          "",
          "read_file",
          new Action(path.shown(), List.of(new Access.Read(path)), _ -> ToolResult.of("", "")));
      if (Files.size(path.real()) > MOST_IMAGE_BYTES) {
        throw new UserException(path + " is over 10 MiB. Attach a smaller picture.");
      }
      return Files.readAllBytes(path.real());
    } catch (ToolException e) {
      throw new UserException(
          "%s was not attached. %s"
              .formatted(path, Texts.oneLine(String.valueOf(e.getMessage()), 300)),
          e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
