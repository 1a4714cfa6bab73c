import * as vscode from "vscode";
import type { EditorHandlers } from "../engine/protocol";

/** Runs approved commands in a terminal of Sidecar's own, through shell integration. */
export class CommandTerminal implements vscode.Disposable {
  /** Terminals that run nothing now. One in which the user starts a command becomes theirs. */
  private readonly idle = new Set<vscode.Terminal>();
  private readonly subscriptions = [
    vscode.window.onDidCloseTerminal((terminal) => this.idle.delete(terminal)),
    vscode.window.onDidStartTerminalShellExecution(({ terminal }) => this.idle.delete(terminal)),
  ];

  readonly run: EditorHandlers["terminal"] = async ({ commandLine, startupMs }, { signal, stream }) => {
    const [free] = this.idle;
    const terminal =
      free ??
      vscode.window.createTerminal({
        name: "Sidecar",
        iconPath: new vscode.ThemeIcon("hubot"),
        isTransient: true,
      });
    this.idle.delete(terminal);
    terminal.show(true);
    const integration = terminal.shellIntegration ?? (await integrationOf(terminal, startupMs));
    if (!integration || signal.aborted) {
      terminal.dispose();
      return { unavailable: true };
    }
    const stop = () => terminal.dispose();
    signal.addEventListener("abort", stop);
    const execution = integration.executeCommand(commandLine);
    const output = (async () => {
      for await (const piece of execution.read()) {
        stream(piece);
      }
    })();
    const exitCode = await endOf(terminal, execution);
    signal.removeEventListener("abort", stop);
    if (exitCode !== undefined) {
      await output;
      this.idle.add(terminal);
    }
    return { exitCode };
  };

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions, ...this.idle).dispose();
  }
}

function integrationOf(
  terminal: vscode.Terminal,
  patienceMs: number,
): Promise<vscode.TerminalShellIntegration | undefined> {
  return first((settle) => {
    const timer = setTimeout(settle, patienceMs, undefined);
    return [
      new vscode.Disposable(() => clearTimeout(timer)),
      vscode.window.onDidChangeTerminalShellIntegration(
        (event) => event.terminal === terminal && settle(event.shellIntegration),
      ),
    ];
  });
}

function endOf(
  terminal: vscode.Terminal,
  execution: vscode.TerminalShellExecution,
): Promise<number | undefined> {
  return first((settle) => [
    vscode.window.onDidEndTerminalShellExecution(
      (event) => event.execution === execution && settle(event.exitCode),
    ),
    vscode.window.onDidCloseTerminal((closed) => closed === terminal && settle(undefined)),
  ]);
}

/** The first value that any of the listeners gives. */
function first<Value>(listen: (settle: (value: Value) => true) => vscode.Disposable[]): Promise<Value> {
  return new Promise((resolve) => {
    const subscriptions = listen((value) => {
      vscode.Disposable.from(...subscriptions).dispose();
      resolve(value);
      return true;
    });
  });
}
