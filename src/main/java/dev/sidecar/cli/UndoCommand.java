package dev.sidecar.cli;

import dev.sidecar.base.Dialog;
import dev.sidecar.workspace.undo.History;
import dev.sidecar.workspace.undo.UndoReport;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "undo",
    description = "Take back the last conversation's changes, and keep your own.")
final class UndoCommand implements Callable<Integer> {
  private final Invocation invocation;

  @Option(names = "--redo", description = "Take back the last undo.")
  private boolean redo;

  @Option(
      names = {"-y", "--yes"},
      description = "Do not ask first.")
  private boolean yes;

  UndoCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() throws InterruptedException {
    History history = History.latest(invocation.folders(), invocation.environment());
    Dialog dialog = invocation.dialog(yes);
    Optional<String> question =
        yes || !dialog.isInteractive() ? Optional.empty() : history.confirmation(redo);
    if (question.isPresent() && !dialog.confirm(question.get())) {
      invocation.out().println("Nothing was changed.");
      return 1;
    }
    UndoReport report = redo ? history.redo() : history.undo();
    invocation.out().println(report.text());
    return report.complete() ? 0 : 1;
  }
}
