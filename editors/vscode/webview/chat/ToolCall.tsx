import type { ToolEntry } from "../../src/shared/chat";
import { Icon, IconButton } from "../common/Icon";
import { Fold } from "./Fold";
import { Patch } from "./Patch";
import { post } from "./post";

const ICONS: Record<string, string> = {
  read: "file",
  edit: "edit",
  delete: "trash",
  search: "search",
  execute: "terminal",
  fetch: "globe",
  think: "lightbulb",
};
const VERBS: Record<string, string> = {
  read_file: "Read",
  edit_file: "Edit",
  write_file: "Write",
  delete_file: "Delete",
  run_command: "Run",
  grep: "Search",
  search_files: "Find",
  list_directory: "List",
};

export function ToolCall({ entry, index, verbose }: { entry: ToolEntry; index: number; verbose: boolean }) {
  const running = entry.status === "pending" || entry.status === "in_progress";
  const failed = entry.status === "failed";
  const head = (
    <>
      <Icon name={running ? "loading" : failed ? "error" : (ICONS[entry.family] ?? "tools")} spin={running} />
      {entry.tool && <span class="verb">{VERBS[entry.tool] ?? entry.tool.replaceAll("_", " ")}</span>}
      <span class={entry.tool ? "subject clipped" : "clipped"}>{entry.subject}</span>
      <span class="summary clipped">{entry.summary}</span>
    </>
  );
  const open = entry.opens && (
    <IconButton
      icon={entry.diff ? "diff-single" : "go-to-file"}
      label={entry.diff ? "Open Diff" : "Open File"}
      onClick={() => post({ type: "openEntry", index })}
    />
  );
  return (
    <Fold
      class={`tool ${entry.status}`}
      head={head}
      action={open}
      opened={verbose || entry.diff !== "" || (running && entry.output !== "")}
    >
      {entry.diff ? (
        <Patch diff={entry.diff} />
      ) : (
        entry.output && (
          <div class={running ? "box live" : "box"} tabIndex={0}>
            <pre>{entry.output}</pre>
          </div>
        )
      )}
    </Fold>
  );
}
