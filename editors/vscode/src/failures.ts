import * as vscode from "vscode";

export function reason(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A notification turns `[text](command:…)` into a link, and a message may quote a model or a file. */
export function plain(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}

export function report(error: unknown): void {
  void vscode.window.showErrorMessage(plain(reason(error)));
}

/** Registers `sidecar.ID`, and shows its failure in its own words. */
export function command(id: string, run: (...args: never[]) => unknown): vscode.Disposable {
  return vscode.commands.registerCommand(`sidecar.${id}`, async (...args: never[]) => {
    try {
      await run(...args);
    } catch (error) {
      report(error);
    }
  });
}
