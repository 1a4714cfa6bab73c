package dev.sidecar.commands;

import dev.sidecar.base.Markdown;
import dev.sidecar.config.Settings;
import java.util.List;
import java.util.Optional;

/** The table of slash commands. */
public final class SlashCommands {
  private static final List<SlashCommand> ALL =
      List.of(
          new SlashCommand("help", "", "List the commands", (_, _) -> help()),
          new SlashCommand(
              "model",
              "[NAME]",
              "Switch the model, and keep the conversation",
              ChoiceCommands::model),
          new SlashCommand(
              "backend",
              "[PROVIDER [ADDRESS]]",
              "Switch the provider, and keep the conversation",
              BackendCommands.providers(),
              BackendCommands::backend),
          new SlashCommand(
              "usage", "", "Show tokens and cost, by period, model and turn", UsageCommand::usage),
          new SlashCommand(
              "kickstand",
              "[ACTION]",
              KickstandCommands.DESCRIPTION,
              KickstandCommands.ACTIONS,
              KickstandCommands::slash),
          new SlashCommand(
              "key",
              "[delete] [PROVIDER]",
              "Store an API key, typed unseen, or delete one",
              List.of("delete"),
              BackendCommands::key),
          new SlashCommand(
              "mode",
              "[MODE]",
              "Set what the agent may do without asking",
              Settings.MODES,
              ChoiceCommands::mode),
          new SlashCommand(
              "permissions",
              "[revoke N|all]",
              "List or revoke what you have always allowed",
              List.of("revoke"),
              ChoiceCommands::permissions),
          new SlashCommand(
              "verbose",
              "",
              "Show or hide reasoning, whole results and timings",
              ChoiceCommands::verbose),
          new SlashCommand(
              "undo",
              "",
              "Take back this conversation's changes, and keep your own",
              UndoCommands::undo),
          new SlashCommand("redo", "", "Take back the last undo", UndoCommands::redo),
          new SlashCommand(
              ShadowCommands.RUN,
              "TASK",
              "Do a task in a copy of the project, then review it",
              ShadowCommands::withoutTask),
          new SlashCommand(
              "changes",
              "[ID] [ACTION] [PATH]",
              "Review pending changes, or list, diff, accept or reject them",
              ShadowCommands.ACTIONS,
              ShadowCommands::changes),
          new SlashCommand(
              "lint",
              "[COMMAND]",
              "Run the project's linter, or this command",
              CheckCommands::lint),
          new SlashCommand(
              "guards",
              "",
              "List the guards that the agent's work must pass",
              CheckCommands::guards),
          new SlashCommand(
              "scan", "", "Find secrets in the files that are staged in git", ScanCommand::scan),
          new SlashCommand(
              "fork",
              TeamCommands.FORK_USAGE,
              "Make several attempts at a task, and keep one",
              List.of("--count", "--best"),
              TeamCommands::fork),
          new SlashCommand(
              "facets",
              "[ID,ID TASK]",
              "List the specialists, or set some to work on a task",
              TeamCommands::facets),
          new SlashCommand(
              "batch",
              "[--parallel] TASK; TASK",
              "Do several tasks, in turn or side by side",
              List.of("--parallel"),
              TeamCommands::batch),
          new SlashCommand(
              "bg",
              BackgroundCommands.USAGE,
              "Start a background agent, or list, open or stop them",
              List.of("stop"),
              BackgroundCommands::background),
          new SlashCommand(
              "auto",
              "[stop]",
              "Work through the backlog in the background",
              List.of("stop"),
              BackgroundCommands::auto),
          new SlashCommand(
              "schedule",
              "[NAME]",
              "List the scheduled tasks, or run one now",
              BackgroundCommands::schedule),
          new SlashCommand(
              "arena",
              ArenaCommand.USAGE,
              "Compare two to four models, and vote",
              List.of("agent", "ratings"),
              ArenaCommand::run),
          new SlashCommand("reset", "", "Start a new conversation", ConversationCommands::reset),
          new SlashCommand("save", "NAME", "Name this conversation", ConversationCommands::save),
          new SlashCommand(
              "sessions",
              "[[delete] NAME|N]",
              "List, open or delete saved conversations",
              List.of("delete"),
              ConversationCommands::sessions),
          new SlashCommand(
              "export",
              "[FILE]",
              "Write this conversation as Markdown",
              ConversationCommands::export),
          new SlashCommand(
              "compact", "", "Summarise the conversation to make room", ContextCommands::compact),
          new SlashCommand(
              "context", "", "Show what fills the context window", ContextCommands::context),
          new SlashCommand(
              "prompt",
              "",
              "Show the system prompt and the declared tools",
              ContextCommands::prompt),
          new SlashCommand(
              "memories",
              MemoryCommands.USAGE,
              "Review and forget what is remembered, and manage pins",
              List.of("forget", "pin", "unpin"),
              MemoryCommands::memories),
          new SlashCommand(
              "memory-search", "QUERY", "Search the project's memory", MemoryCommands::search),
          new SlashCommand(
              "skills",
              "[sync|create]",
              "List the skills, sync their registries, or create one",
              List.of("sync", "create"),
              SkillCommands::skills),
          new SlashCommand(
              "index",
              "[rebuild]",
              "Bring the code index up to date, or parse every file again",
              List.of("rebuild"),
              IndexCommands::index),
          new SlashCommand(
              "init", "", "Draft SIDECAR.md from the project's files", SetupCommands::init),
          new SlashCommand(
              "trust", "", "Show what this workspace asks for, and trust it", SetupCommands::trust),
          new SlashCommand("exit", "", "Leave the chat; the conversation is kept", (_, _) -> ""));

  private SlashCommands() {}

  public static List<SlashCommand> all() {
    return ALL;
  }

  static Optional<SlashCommand> find(String name) {
    return ALL.stream().filter(command -> command.name().equalsIgnoreCase(name)).findFirst();
  }

  /** The commands as a Markdown table. */
  public static String table() {
    return Markdown.table(
        List.of("Command", "What it does"),
        ALL.stream()
            .map(command ->
                List.of(
                    Markdown.code(("/" + command.name() + " " + command.usage()).strip()),
                    command.description()))
            .toList());
  }

  private static String help() {
    return table()
        + "\n\n"
        + "Write `@path` to attach a file, a folder or a picture, and `@pin:path` to keep a file in"
        + " every prompt. `/NAME` runs a skill.";
  }
}
