import * as vscode from "vscode";
import { report } from "../failures";
import { followMarkdown, loadPage } from "../page";
import type { Project } from "../project";
import type { ArenaState, FromArena } from "../shared/arena";
import type { Lane } from "../shared/chat";

/** The arena's panel. There is one at a time. */
export class Arena {
  private open?: { project: Project; panel: vscode.WebviewPanel };
  private state: ArenaState = { models: [], ratings: [], rounds: [], candidates: [], busy: false };
  private sending?: vscode.CancellationTokenSource;

  constructor(private readonly extension: vscode.Uri) {}

  /** Starts afresh with these models, or with those that the user then chooses. */
  async start(project: Project, wanted: string[]): Promise<void> {
    const chosen = wanted.length > 0 ? wanted : await chooseModels(project, this.state.models);
    if (!chosen) {
      return;
    }
    this.sending?.cancel();
    const { models, ratings } = await (await project.session()).call("arena_open", { models: chosen });
    this.open = { project, panel: this.open?.panel ?? this.createPanel() };
    this.open.panel.reveal();
    this.update({ models, ratings, rounds: [], candidates: [] });
  }

  showLanes(lanes: Lane[]): void {
    this.changeRound({ lanes });
  }

  private createPanel(): vscode.WebviewPanel {
    const panel = vscode.window.createWebviewPanel("sidecar.arena", "Model Arena", vscode.ViewColumn.Active, {
      retainContextWhenHidden: true,
    });
    panel.webview.onDidReceiveMessage((message: FromArena) => void this.receive(message).catch(report));
    panel.onDidDispose(() => {
      this.sending?.cancel();
      this.open = undefined;
    });
    loadPage(panel.webview, this.extension, "arena");
    return panel;
  }

  private async receive(message: FromArena): Promise<void> {
    const project = this.open?.project;
    if (!project) {
      return;
    }
    switch (message.type) {
      case "ready":
        this.update({});
        break;
      case "stop":
        this.sending?.cancel();
        break;
      case "changeModels":
        await this.start(project, []);
        break;
      case "send":
        await this.send(project, message.prompt);
        break;
      case "vote":
        this.update({
          ...(await (await project.session()).call("arena_vote", { model: message.model })),
          candidates: [],
        });
        this.changeRound({ winner: message.model });
        break;
      default:
        await followMarkdown(message, project.folder.uri);
    }
  }

  private async send(project: Project, prompt: string): Promise<void> {
    const { token } = (this.sending = new vscode.CancellationTokenSource());
    this.update({ busy: true, candidates: [], rounds: [...this.state.rounds, { prompt, lanes: [] }] });
    try {
      this.update(await (await project.session()).call("arena_send", { prompt }, token));
    } catch (error) {
      if (!token.isCancellationRequested) {
        throw error;
      }
    } finally {
      this.update({ busy: false });
    }
  }

  private changeRound(change: object): void {
    const { rounds } = this.state;
    this.update({
      rounds: rounds.map((round, index) => (index === rounds.length - 1 ? { ...round, ...change } : round)),
    });
  }

  private update(change: Partial<ArenaState>): void {
    this.state = { ...this.state, ...change };
    void this.open?.panel.webview.postMessage(this.state);
  }
}

export async function chooseModels(project: Project, before: string[] = []): Promise<string[] | undefined> {
  await project.session();
  const items = project
    .option("model")
    .choices.map(({ value }) => ({ label: value, picked: before.includes(value) }));
  const chosen = await vscode.window.showQuickPick(items, {
    title: "Model Arena",
    placeHolder: "Choose two to four models",
    canPickMany: true,
  });
  return chosen?.map(({ label }) => label);
}
