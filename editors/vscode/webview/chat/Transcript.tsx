import { memo } from "preact/compat";
import type { ChatState, Entry } from "../../src/shared/chat";
import { useFollowing } from "../common/following";
import { Icon } from "../common/Icon";
import { Markdown } from "../common/Markdown";
import { Fold } from "./Fold";
import { ToolCall } from "./ToolCall";
import { Verdict } from "./Verdict";

export function Transcript({ entries, state }: { entries: Entry[]; state: ChatState }) {
  const scroller = useFollowing(entries.findLastIndex((entry) => entry.kind === "user"));
  const working = state.activity !== "" && !state.question;
  return (
    <div
      class="transcript"
      ref={scroller}
      role="log"
      aria-label="Conversation"
      aria-busy={working}
      tabIndex={0}
    >
      <div class="entries">
        {entries.every((entry) => entry.kind === "notice") && <Welcome />}
        {entries.map((entry, index) => (
          <Row key={index} entry={entry} index={index} verbose={state.verbose} />
        ))}
        {state.lanes.map(({ title, status }) => (
          <p class="notice">
            <Icon name="git-branch" />
            <span>
              <strong>{title}</strong> {status}
            </span>
          </p>
        ))}
        {working && (
          <p class="notice" role="status">
            <Icon name="loading" spin /> {state.activity}…
          </p>
        )}
        {state.queued.map((text) => (
          <div class="user queued" title="Sent when Sidecar is free">
            {text}
          </div>
        ))}
      </div>
    </div>
  );
}

const Row = memo(({ entry, index, verbose }: { entry: Entry; index: number; verbose: boolean }) => {
  switch (entry.kind) {
    case "user":
      return (
        <div class="entry user" aria-label="You">
          {entry.text}
          {entry.images.map((address) => (
            <img src={address} alt="Attached picture" />
          ))}
          {entry.attached && (
            <div class="muted attached">
              <Icon name="code" /> {entry.attached}
            </div>
          )}
        </div>
      );
    case "reply":
    case "report":
      return (
        <div class={`entry ${entry.kind}`}>
          <Markdown text={entry.text} />
        </div>
      );
    case "reasoning":
      return (
        <Fold
          class="reasoning"
          opened={verbose}
          head={
            <>
              <Icon name="lightbulb" /> Reasoning
            </>
          }
        >
          <Markdown text={entry.text} />
        </Fold>
      );
    case "notice":
      return (
        <p class={`entry notice ${entry.level}`} role={entry.level === "error" ? "alert" : undefined}>
          <Icon name={entry.level} />
          <span>{withCode(entry.text)}</span>
        </p>
      );
    case "answer":
      return entry.answer ? (
        <p class="entry notice">
          <Icon name="question" />
          <span>
            {entry.question} <strong>{entry.answer}</strong>
          </span>
        </p>
      ) : null;
    case "verdict":
      return <Verdict {...entry} />;
    case "tool":
      return <ToolCall entry={entry} index={index} verbose={verbose} />;
  }
});

/** A notice is plain text, but for the commands that it puts in backticks. */
function withCode(text: string) {
  return text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? <code>{part}</code> : part));
}

function Welcome() {
  return (
    <div class="welcome">
      <Icon name="hubot" />
      <h1>Ask Sidecar</h1>
      <p class="muted">It reads your project, makes the change, and runs the checks before it says “done”.</p>
      <p class="muted">
        <kbd>@</kbd> attaches a file · <kbd>/</kbd> lists commands
      </p>
    </div>
  );
}
