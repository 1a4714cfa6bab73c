import { useState } from "preact/hooks";
import { channel } from "./host";

const post = channel<never>();

export function Icon({ name, spin = false }: { name: string; spin?: boolean }) {
  return <i aria-hidden="true" class={`codicon codicon-${name}${spin ? " codicon-modifier-spin" : ""}`} />;
}

export function IconButton({ icon, label, onClick }: { icon: string; label: string; onClick: () => void }) {
  return (
    <button type="button" class="quiet" title={label} aria-label={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}

export function CopyButton({ label, text }: { label: string; text: string }) {
  const [copied, setCopied] = useState(false);
  const copy = () => {
    post({ type: "copy", text });
    setCopied(true);
    setTimeout(() => setCopied(false), 1200);
  };
  return <IconButton icon={copied ? "check" : "copy"} label={label} onClick={copy} />;
}
