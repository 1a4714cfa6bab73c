import * as vscode from "vscode";
import { command } from "../failures";

export interface Change {
  path: string;
  before: string;
  after: string;
  title: string;
}

export interface Proposal {
  show(options: vscode.TextDocumentShowOptions): Promise<void>;
  close(): Promise<void>;
}

const SHOWN = "sidecar-diff";
/** The editor's title has Accept and Reject for this scheme. */
const PROPOSED = "sidecar-proposal";

/** Shows changes in VS Code's diff editor. Both sides are copies, so looking changes nothing. */
export class Diffs implements vscode.Disposable {
  private readonly texts = new Map<string, string>();
  private readonly listeners = new Map<string, (accepted?: boolean) => void>();
  private readonly subscriptions: vscode.Disposable[];
  private lastId = 0;

  constructor() {
    const provider = { provideTextDocumentContent: (uri: vscode.Uri) => this.texts.get(uri.query) ?? "" };
    this.subscriptions = [
      ...[SHOWN, PROPOSED].map((scheme) =>
        vscode.workspace.registerTextDocumentContentProvider(scheme, provider),
      ),
      command("acceptProposal", (uri?: unknown) => this.decide(uri, true)),
      command("rejectProposal", (uri?: unknown) => this.decide(uri, false)),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => closed.forEach((tab) => this.closed(tab))),
    ];
  }

  async show(change: Change): Promise<void> {
    await this.open(change, SHOWN, String(++this.lastId), {});
  }

  /** `listener` hears the user's decision, or `undefined` when they close the tab. */
  propose(change: Change, listener: (accepted?: boolean) => void): Proposal {
    const id = String(++this.lastId);
    let showing = Promise.resolve();
    this.listeners.set(id, listener);
    return {
      show: (options) => (showing = this.open(change, PROPOSED, id, { preview: false, ...options })),
      close: async () => {
        this.listeners.delete(id);
        await showing;
        await vscode.window.tabGroups.close(tabsOf(id), true);
      },
    };
  }

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private async open(
    change: Change,
    scheme: string,
    id: string,
    options: vscode.TextDocumentShowOptions,
  ): Promise<void> {
    const file = vscode.Uri.file(change.path);
    this.texts.set(`${id}-before`, change.before).set(id, change.after);
    await vscode.commands.executeCommand(
      "vscode.diff",
      file.with({ scheme, query: `${id}-before` }),
      file.with({ scheme, query: id }),
      change.title,
      options,
    );
  }

  private decide(uri: unknown, accepted: boolean): void {
    const id = uri instanceof vscode.Uri ? uri.query : idOf(vscode.window.tabGroups.activeTabGroup.activeTab);
    this.listeners.get(id ?? "")?.(accepted);
  }

  private closed(tab: vscode.Tab): void {
    const id = idOf(tab);
    if (id !== undefined && tabsOf(id).length === 0) {
      this.texts.delete(id);
      this.texts.delete(`${id}-before`);
      this.listeners.get(id)?.();
    }
  }
}

function idOf(tab: vscode.Tab | undefined): string | undefined {
  const input = tab?.input;
  return input instanceof vscode.TabInputTextDiff && [SHOWN, PROPOSED].includes(input.modified.scheme)
    ? input.modified.query
    : undefined;
}

function tabsOf(id: string): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap((group) => group.tabs).filter((tab) => idOf(tab) === id);
}
