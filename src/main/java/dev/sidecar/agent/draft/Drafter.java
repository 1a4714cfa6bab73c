package dev.sidecar.agent.draft;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sidecar.base.Json;
import dev.sidecar.base.Markdown;
import dev.sidecar.base.Texts;
import dev.sidecar.model.Message;
import dev.sidecar.model.RawCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** Has a model work a change out, choose its files, and then give each one whole. */
public record Drafter(Asking model) {
  private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^ *```[^`\\n]*\\n(.*?)^ *``` *$");

  private static final int LONGEST_MUSING = 1500;
  private static final int REQUEST_QUOTED = 500;

  /**
   * The calls that write what the model changed; none if it changed nothing.
   *
   * @param standing the instructions of the user and the project
   */
  public List<RawCall> draft(Commission commission, String standing) throws InterruptedException {
    String system = (Prompts.text("system") + "\n\n" + standing).strip();
    var talk = new ArrayList<Message>(List.of(Message.User.fromSidecar(commission.question())));
    String thoughts =
        model.ask(
            new Asking.Query(
                system, talk, true, Optional.empty(), text -> text.length() > LONGEST_MUSING));
    if (thoughts.isBlank()) {
      return List.of();
    }
    talk.add(Message.Assistant.saying(thoughts));
    var calls = new ArrayList<RawCall>();
    for (String path : chosen(commission, system, talk)) {
      String old = commission.files().get(path);
      talk.add(
          Message.User.fromSidecar(
              old == null
                  ? Prompts.text(
                      "create", path, Texts.headAndTail(commission.request(), REQUEST_QUOTED))
                  : Prompts.text("change", path, Markdown.block("", old))));
      String answer =
          model.ask(
              new Asking.Query(
                  system,
                  talk,
                  false,
                  Optional.empty(),
                  text -> !isDocument(path) && CODE_BLOCK.matcher(text).find()));
      Optional<String> text = contentOf(path, answer, requireNonNullElse(old, ""));
      if (text.isEmpty()) {
        return List.of(); // Half of a change across files is worse than none.
      }
      talk.add(Message.Assistant.saying(answer));
      if (old == null
          || !text.get().strip().lines().toList().equals(old.strip().lines().toList())) {
        calls.add(
            new RawCall(
                "write_file",
                Json.object().put("path", path).put("content", text.get()).toString()));
      }
    }
    return calls;
  }

  private List<String> chosen(Commission commission, String system, List<Message> talk)
      throws InterruptedException {
    if (commission.writable().size() == 1) {
      return commission.writable();
    }
    ObjectNode schema = Json.object().put("type", "object").put("additionalProperties", false);
    schema.putArray("required").add("files");
    ObjectNode files = schema.putObject("properties").putObject("files");
    files.put("type", "array").put("maxItems", commission.writable().size());
    commission
        .writable()
        .forEach(files.putObject("items").put("type", "string").putArray("enum")::add);
    var question = new ArrayList<>(talk);
    question.add(Message.User.fromSidecar(Prompts.text("choose")));
    String answer =
        model.ask(new Asking.Query(system, question, false, Optional.of(schema), _ -> false));
    return commission.writable().stream()
        .filter(path -> commission.owed().contains(path) || answer.contains('"' + path + '"'))
        .toList();
  }

  /** There, what looks like the end of the code block may be the start of an example. */
  private static boolean isDocument(String path) {
    return path.matches("(?i).*\\.(md|mdx|markdown)");
  }

  private static Optional<String> contentOf(String path, String answer, String old) {
    Matcher block = CODE_BLOCK.matcher(answer);
    if (!block.find()) {
      boolean oneWord = old.isEmpty() && answer.strip().matches("[^\\s`]+");
      return Optional.of(answer.strip() + "\n").filter(_ -> oneWord);
    }
    if (isDocument(path) && answer.indexOf("```", block.end()) >= 0) {
      return Optional.empty();
    }
    String text = requireNonNull(block.group(1));
    Pattern heading = Pattern.compile("(?:#|//)? ?" + Pattern.quote(path) + ":?\\R+");
    Matcher added = heading.matcher(text);
    return Optional.of(
            added.lookingAt() && !heading.matcher(old).lookingAt()
                ? text.substring(added.end())
                : text)
        .filter(content -> !content.isBlank());
  }
}
