package dev.sidecar.commands;

import static java.util.Objects.requireNonNull;

import dev.sidecar.agent.Event;
import dev.sidecar.app.Session;
import dev.sidecar.base.Resources;
import dev.sidecar.base.Secrets;
import dev.sidecar.base.UserException;
import dev.sidecar.model.ChatModel;
import dev.sidecar.model.ChatRequest;
import dev.sidecar.model.Message;
import dev.sidecar.model.Reply;
import dev.sidecar.model.ReplyListener;
import dev.sidecar.model.recovery.CallResolver;
import dev.sidecar.model.recovery.ReplyReader;
import dev.sidecar.workspace.text.TextFile;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Has the model write one text, with no tools and outside the conversation. */
record Drafts(Session session) {
  private static final int LONGEST_IN_TOKENS = 2_000;
  private static final Pattern FENCED = Pattern.compile("(?s)(`{3,})\\w*\\R(.*)\\R\\1");

  /** The characters that a diff or a log may take: about a third of the model's window. */
  int room() throws InterruptedException {
    return session.model().profile().window() * 3 / 4;
  }

  /** {@code prompt} names the resource that says what to write. */
  String write(String prompt, String material) throws InterruptedException {
    ChatModel model = session.model();
    session.frontend().show(new Event.Waiting("Writing"));
    var quiet = new ReplyListener() {};
    Reply reply =
        model.chat(
            new ChatRequest(
                Resources.text(Drafts.class, "drafts/" + prompt + ".md"),
                List.of(Message.User.fromPerson(TextFile.wellFormed(Secrets.mask(material)))),
                List.of(),
                Math.min(LONGEST_IN_TOKENS, model.profile().window() / 4),
                false,
                Optional.empty()),
            quiet);
    var reader = new ReplyReader(new CallResolver(List.of(), false), false, quiet);
    reader.accept(reply.text());
    String text = reader.finish().text().strip();
    if (text.isEmpty() || reply.cutOff()) {
      throw new UserException(
          "The model gave no whole answer. Try again, or choose another with /model.");
    }
    Matcher fenced = FENCED.matcher(text);
    return fenced.matches() ? requireNonNull(fenced.group(2)).strip() : text;
  }
}
