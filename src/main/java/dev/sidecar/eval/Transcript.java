package dev.sidecar.eval;

import dev.sidecar.agent.Approval;
import dev.sidecar.agent.ApprovalRequest;
import dev.sidecar.agent.Event;
import dev.sidecar.agent.Frontend;
import dev.sidecar.agent.Verdict;
import dev.sidecar.terminal.PlainDialog;
import java.io.InputStream;
import java.io.PrintStream;

/** Writes what happens in a try for a person to read later. Nobody can be asked. */
final class Transcript extends PlainDialog implements Frontend {
  private final StringBuilder words = new StringBuilder();

  Transcript(PrintStream file) {
    super(InputStream.nullInputStream(), file, Answers.NOBODY, false);
  }

  @Override
  public synchronized void show(Event event) {
    switch (event) {
      case Event.Text(String delta) -> words.append(delta);
      case Event.Reasoning(String delta) -> words.append(delta);
      case Event.Retrying e -> add("retry", e.reason());
      case Event.ToolCalled e -> add("call", e.name() + " " + e.arguments());
      case Event.ToolFinished e -> add(e.result().failed() ? "error" : "result", e.result().text());
      case Event.Checked(Verdict verdict) ->
          verdict.findings().forEach(each -> add("check", each.describe()));
      case Event.Report(String markdown) -> add("report", markdown);
      case Event.Done e -> add(e.outcome().label(), e.reason());
      case Event.Waiting _, Event.Replied _, Event.Checking _ -> endReply();
      case Event.ToolOutput _ -> {}
    }
  }

  @Override
  public Approval approve(ApprovalRequest request) {
    return new Approval.Refused("");
  }

  synchronized void add(String label, String text) {
    endReply();
    tell("[%s] %s\n".formatted(label, text.strip()));
  }

  private void endReply() {
    if (!words.isEmpty()) {
      tell("[model] %s\n".formatted(words.toString().strip()));
      words.setLength(0);
    }
  }
}
