import type { Finding } from "../../src/shared/chat";
import { Icon } from "../common/Icon";

const MARKS = { passed: "check", failed: "close", "not run": "circle-slash" };

export function Verdict({
  verified,
  findings,
  notes,
}: {
  verified: boolean;
  findings: Finding[];
  notes: string[];
}) {
  const passed = verified && findings.length > 0 && findings.every(({ status }) => status === "passed");
  const [title, icon] = passed
    ? ["Checks passed", "verified"]
    : verified
      ? ["Checks", "checklist"]
      : ["Not verified", "unverified"];
  return (
    <section class={`entry verdict ${icon}`} aria-label="Checks">
      <header>
        <Icon name={icon} /> {title}
      </header>
      {findings.map(({ name, command, status, summary }) => (
        <p class={`notice ${status.replace(" ", "-")}`} title={command}>
          <Icon name={MARKS[status]} />
          <span>
            <strong>{name}</strong> {[status, summary].filter(Boolean).join(" · ")}
          </span>
        </p>
      ))}
      {notes.map((note) => (
        <p class="notice">
          <Icon name="info" /> {note}
        </p>
      ))}
    </section>
  );
}
