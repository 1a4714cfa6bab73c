import * as vscode from "vscode";

/** Unsaved text, for the engine. A saved file it reads from the disk. */
export class Buffers {
  private readonly versionsRead = new WeakMap<vscode.TextDocument, number>();

  read(path: string): string {
    const document = unsaved(path);
    if (!document) {
      throw new Error("The file has no unsaved text.");
    }
    this.versionsRead.set(document, document.version);
    return document.getText();
  }

  /** The engine has saved this text, so the buffer is loaded again, unless the user has typed since. */
  async write(path: string): Promise<void> {
    const document = unsaved(path);
    if (!document) {
      return;
    }
    // VS Code can revert only the active editor.
    await vscode.window.showTextDocument(document);
    if (
      vscode.window.activeTextEditor?.document !== document ||
      this.versionsRead.get(document) !== document.version
    ) {
      throw new Error("The user is typing in this file.");
    }
    await vscode.commands.executeCommand("workbench.action.files.revert");
  }
}

function unsaved(path: string): vscode.TextDocument | undefined {
  const uri = vscode.Uri.file(path).toString();
  return vscode.workspace.textDocuments.find(
    (document) => document.isDirty && document.uri.toString() === uri,
  );
}
