import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../common/Icon";

interface Props {
  class: string;
  head: ComponentChildren;
  action?: ComponentChildren;
  /** Holds until the user opens or closes it. */
  opened: boolean;
  children: ComponentChildren;
}

/** A line that opens. What it hides is not drawn at all, which keeps a long conversation light. */
export function Fold({ class: kind, head, action, opened, children }: Props) {
  const [chosen, choose] = useState<boolean>();
  const open = chosen ?? opened;
  return (
    <div class={`entry fold ${kind}`}>
      <div class="line">
        <button class="quiet head" aria-expanded={open} onClick={() => choose(!open)}>
          {head}
          <span class="chevron">
            <Icon name={open ? "chevron-down" : "chevron-right"} />
          </span>
        </button>
        {action}
      </div>
      {open && children}
    </div>
  );
}
