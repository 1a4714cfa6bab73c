const MOST_LINES = 400;
const KINDS: Record<string, string> = { "+": "added", "-": "removed", "@": "gap" };

/** A unified diff, without its headers. */
export function Patch({ diff }: { diff: string }) {
  const all = diff.trimEnd().split("\n");
  const lines = all.slice(all.findIndex((line) => line.startsWith("@@")) + 1);
  return (
    <div class="box patch" tabIndex={0} aria-label="Changed lines">
      <pre>
        {lines.slice(0, MOST_LINES).map((line) => (
          <div class={KINDS[line.charAt(0)]}>{line.startsWith("@@") ? "⋯" : line || " "}</div>
        ))}
        {lines.length > MOST_LINES && (
          <div class="gap">{lines.length - MOST_LINES} more lines are in the diff editor</div>
        )}
      </pre>
    </div>
  );
}
