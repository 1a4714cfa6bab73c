import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";
import { plain, reason } from "../failures";
import type { Projects } from "../projects";
import { spotAt } from "./spot";

const KEPT = 32;
/** How much of the text before the cursor must match for an earlier suggestion to hold. */
const MATCHED = 2000;

interface Suggestion {
  file: string;
  offset: number;
  before: string;
  after: string;
  text: string;
}

/** Ghost text. The engine decides what may be sent. */
export class Completions implements vscode.InlineCompletionItemProvider {
  private suggestions: Suggestion[] = [];
  private lastFailure = "";

  constructor(private readonly projects: Projects) {}

  async provideInlineCompletionItems(
    document: vscode.TextDocument,
    position: vscode.Position,
    context: vscode.InlineCompletionContext,
    token: vscode.CancellationToken,
  ): Promise<vscode.InlineCompletionItem[]> {
    const project = this.projects.of(document.uri);
    const settings = project?.status?.settings;
    if (!project?.isOpen || !settings?.enableInlineCompletions) {
      return [];
    }
    const cursor = new vscode.Range(position, position);
    const spot = spotAt(document, cursor);
    const here = {
      file: document.uri.toString(),
      offset: document.offsetAt(position),
      before: spot.before,
      after: spot.after,
    };
    let text = this.suggestions.map((earlier) => rest(earlier, here)).find((found) => found !== undefined);
    if (text === undefined) {
      if (context.triggerKind === vscode.InlineCompletionTriggerKind.Automatic) {
        await setTimeout(settings.completionDebounceMs);
      }
      if (token.isCancellationRequested) {
        return [];
      }
      try {
        ({ text } = await (await project.session()).call("complete", spot, token));
        this.suggestions = [{ ...here, text }, ...this.suggestions.slice(0, KEPT - 1)];
      } catch (error) {
        this.warn(error, token);
      }
    }
    return text ? [new vscode.InlineCompletionItem(text, cursor)] : [];
  }

  private warn(error: unknown, token: vscode.CancellationToken): void {
    if (!token.isCancellationRequested && reason(error) !== this.lastFailure) {
      this.lastFailure = reason(error);
      void vscode.window.showWarningMessage(plain(`Sidecar has no inline completions. ${this.lastFailure}`));
    }
  }
}

/** What is left of a suggestion, if the user has typed only its beginning since. */
function rest(earlier: Suggestion, here: Omit<Suggestion, "text">): string | undefined {
  const typed = here.offset - earlier.offset;
  const holds =
    earlier.file === here.file &&
    earlier.after === here.after &&
    (typed === 0 || (typed > 0 && typed < earlier.text.length)) &&
    here.before.endsWith(earlier.before.slice(-MATCHED) + earlier.text.slice(0, typed));
  return holds ? earlier.text.slice(typed) : undefined;
}
