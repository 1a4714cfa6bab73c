import { useEffect } from "preact/hooks";
import type { FromMarkdown } from "../../src/shared/chat";

declare function acquireVsCodeApi(): { postMessage(message: unknown): void };

const host = acquireVsCodeApi();

/** A way to send one page's own messages to the extension. */
export function channel<Message>(): (message: Message | FromMarkdown) => void {
  return (message) => host.postMessage(message);
}

/** Hears the extension for as long as the component lives. */
export function useMessages(listener: (message: never) => void): void {
  useEffect(() => {
    const hear = (event: MessageEvent) => listener(event.data as never);
    addEventListener("message", hear);
    return () => removeEventListener("message", hear);
  }, []);
}
