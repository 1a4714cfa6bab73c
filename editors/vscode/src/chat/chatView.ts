import { basename } from "node:path";
import * as vscode from "vscode";
import type { Diffs } from "../editor/diffs";
import { JavaMissing } from "../engine/java";
import { plain, reason, report } from "../failures";
import { followMarkdown, loadPage, openFile } from "../page";
import type { Project } from "../project";
import type { Projects } from "../projects";
import type { Entry, FromChat, Question, ToChat } from "../shared/chat";
import { compose, describe, editorIn } from "./message";

const FRAME_MS = 30;

/** Keeps the chat's page in step with the current project, and carries out what is clicked there. */
export class ChatView implements vscode.WebviewViewProvider, vscode.Disposable {
  private view?: vscode.WebviewView;
  private ready = false;
  private focused = false;
  private shown?: { project?: Project; subscription?: vscode.Disposable };
  private readonly unsent = new Set<number>();
  private readonly lastSent = new Map<string, string>();
  private frame?: NodeJS.Timeout;
  private readonly announced = new WeakSet<Question>();
  private readonly subscriptions: vscode.Disposable[];

  constructor(
    private readonly extension: vscode.Uri,
    private readonly projects: Projects,
    private readonly diffs: Diffs,
  ) {
    this.subscriptions = [
      vscode.window.registerWebviewViewProvider("sidecar.chat", this, {
        webviewOptions: { retainContextWhenHidden: true },
      }),
      projects.onDidChange(() => this.schedule()),
      vscode.window.onDidChangeActiveTextEditor(() => this.schedule()),
      vscode.window.onDidChangeTextEditorSelection(() => this.schedule()),
    ];
  }

  resolveWebviewView(view: vscode.WebviewView): void {
    this.view = view;
    view.webview.onDidReceiveMessage((message: FromChat) => void this.receive(message).catch(report));
    view.onDidDispose(() => {
      this.view = undefined;
      this.ready = false;
    });
    loadPage(view.webview, this.extension, "chat");
  }

  async reveal(): Promise<void> {
    await vscode.commands.executeCommand("sidecar.chat.focus");
    this.post({ type: "focus" });
  }

  async toggle(): Promise<void> {
    await (this.view?.visible && this.focused
      ? vscode.commands.executeCommand("workbench.action.closeSidebar")
      : this.reveal());
  }

  dispose(): void {
    clearTimeout(this.frame);
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private async receive(message: FromChat): Promise<void> {
    switch (message.type) {
      case "ready":
        this.ready = true;
        this.shown?.subscription?.dispose();
        this.shown = undefined;
        this.lastSent.clear();
        this.schedule();
        break;
      case "focused":
        this.focused = message.focused;
        await vscode.commands.executeCommand("setContext", "sidecar.chatFocused", message.focused);
        break;
      case "overcome":
        await this.obstacle()?.overcome();
        break;
      case "run":
        await vscode.commands.executeCommand(`sidecar.${message.action}`);
        break;
      default:
        await this.receiveFor(this.projects.require(), message);
    }
  }

  private async receiveFor(project: Project, message: FromChat): Promise<void> {
    switch (message.type) {
      case "send":
        await project.send(
          compose(message.text, message.pictures, message.withActive ? this.active(project) : undefined),
        );
        break;
      case "answer":
        project.questions.answer(message.id, message.answer);
        break;
      case "openQuestion":
        project.questions.open(message.id);
        break;
      case "openEntry":
        await this.openEntry(project, message.index);
        break;
      case "files":
        this.post({ type: "files", ...(await (await project.session()).call("files", {})) });
        break;
      case "link":
      case "copy":
      case "insert":
        await followMarkdown(message, project.folder.uri);
        break;
      default:
    }
  }

  private async openEntry(project: Project, index: number): Promise<void> {
    const target = project.transcript.targets.get(index);
    if (target && "diff" in target) {
      const { path, oldText, newText } = target.diff;
      await this.diffs.show({
        path,
        before: oldText ?? "",
        after: newText,
        title: `${basename(path)} (Sidecar's change)`,
      });
    } else if (target) {
      await openFile(vscode.Uri.file(target.location.path), target.location.line ?? 0);
    }
  }

  private active(project: Project): vscode.TextEditor | undefined {
    return project.status?.settings.includeActiveFile ? editorIn(project.folder) : undefined;
  }

  private obstacle(): { text: string; label: string; overcome: () => unknown } | undefined {
    const project = this.projects.current;
    if (!vscode.workspace.isTrusted) {
      return {
        text: "Sidecar runs this project's tests and tools, so it waits until you trust the workspace.",
        label: "Manage Workspace Trust",
        overcome: () => vscode.commands.executeCommand("workbench.trust.manage"),
      };
    }
    if (!project) {
      return {
        text: "Sidecar works on a folder.",
        label: "Open Folder",
        overcome: () => vscode.commands.executeCommand("vscode.openFolder"),
      };
    }
    if (project.failure === undefined) {
      return undefined;
    }
    const download =
      project.failure instanceof JavaMissing
        ? " [Get it from Adoptium](https://adoptium.net/temurin/releases/?version=25)."
        : "";
    return {
      text: reason(project.failure).replace(/[\\`*_[\]<>]/g, "\\$&") + download,
      label: "Try Again",
      overcome: () => project.connect(),
    };
  }

  /** A fast model sends many pieces in one frame, and the page draws once for them all. */
  private schedule(): void {
    this.frame ??= setTimeout(() => {
      this.frame = undefined;
      this.announceQuestions();
      if (this.ready) {
        this.draw();
      }
    }, FRAME_MS);
  }

  /** A question can wait behind a closed view, or in another folder's chat. */
  private announceQuestions(): void {
    const asking = this.projects.open.filter(({ questions }) => questions.current);
    if (this.view) {
      this.view.badge = { value: asking.length, tooltip: "Sidecar waits for your answer" };
    }
    for (const project of asking) {
      const question = project.questions.current;
      const inSight = this.view?.visible && project === this.projects.current;
      if (question && !this.announced.has(question)) {
        this.announced.add(question);
        if (!inSight) {
          void this.offerChat(project);
        }
      }
    }
  }

  private async offerChat({ folder }: Project): Promise<void> {
    if (
      await vscode.window.showInformationMessage(
        plain(`Sidecar waits for your answer in ${folder.name}.`),
        "Open Chat",
      )
    ) {
      this.projects.choose(folder);
      await this.reveal();
    }
  }

  private draw(): void {
    const project = this.projects.current;
    const entries = project?.transcript.entries ?? [];
    if (!this.shown || this.shown.project !== project) {
      this.follow(project);
      [0, ...entries.keys()].forEach((index) => this.unsent.add(index));
    }
    if (this.unsent.size > 0) {
      const changed = [...this.unsent].flatMap((index): [number, Entry][] =>
        entries[index] ? [[index, entries[index]]] : [],
      );
      this.unsent.clear();
      this.post({ type: "entries", length: entries.length, changed });
    }
    const editor = project && this.active(project);
    const obstacle = this.obstacle();
    this.postIfNew({
      type: "surroundings",
      surroundings: {
        active: editor && describe(editor.document, editor.selection),
        folder: (vscode.workspace.workspaceFolders?.length ?? 0) > 1 ? project?.folder.name : undefined,
        obstacle: obstacle && { text: obstacle.text, label: obstacle.label },
      },
    });
    if (project) {
      this.postIfNew({ type: "state", state: project.state });
    }
  }

  private follow(project: Project | undefined): void {
    this.shown?.subscription?.dispose();
    const subscription =
      project &&
      vscode.Disposable.from(
        project.onDidChangeEntry((index) => {
          this.unsent.add(index);
          this.schedule();
        }),
        project.onDidReturn((text) => this.post({ type: "unsent", text })),
      );
    this.shown = { project, subscription };
    project?.connect();
  }

  private postIfNew(message: ToChat): void {
    const text = JSON.stringify(message);
    if (this.lastSent.get(message.type) !== text) {
      this.lastSent.set(message.type, text);
      this.post(message);
    }
  }

  private post(message: ToChat): void {
    void this.view?.webview.postMessage(message);
  }
}
