package dev.sidecar.cli;

import java.util.List;
import java.util.function.Supplier;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "completion",
    description = "Print the script that completes commands and options in bash and zsh.",
    footer = "%nAdd this to ~/.bashrc or ~/.zshrc:  eval \"$(sidecar completion)\"")
final class CompletionCommand implements Runnable {
  private final Invocation invocation;
  private final Supplier<List<Object>> subcommands;

  enum Shell {
    BASH,
    ZSH
  }

  @Parameters(
      paramLabel = "SHELL",
      arity = "0..1",
      description = "bash or zsh. One script serves both.")
  Shell shell = Shell.BASH;

  CompletionCommand(Invocation invocation, Supplier<List<Object>> subcommands) {
    this.invocation = invocation;
    this.subcommands = subcommands;
  }

  @Override
  public void run() {
    var whole = new CommandLine(new ChatCommand(invocation));
    subcommands.get().forEach(whole::addSubcommand);
    invocation.out().println(AutoComplete.bash("sidecar", whole));
  }
}
