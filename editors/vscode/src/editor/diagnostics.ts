import * as vscode from "vscode";
import type { EditorHandlers } from "../engine/protocol";

/** A language extension says nothing when it has finished, so this is how long it gets. */
const PATIENCE_MS = 1500;
const QUIET_MS = 300;

export const diagnostics: EditorHandlers["diagnostics"] = async ({ path }) => {
  const uri = vscode.Uri.file(path);
  const settled = settle(uri);
  await vscode.workspace.openTextDocument(uri);
  await settled;
  return {
    diagnostics: vscode.languages
      .getDiagnostics(uri)
      .filter(({ severity }) => severity <= vscode.DiagnosticSeverity.Warning)
      .map(({ range, severity, message }) => ({
        line: range.start.line + 1,
        column: range.start.character + 1,
        error: severity === vscode.DiagnosticSeverity.Error,
        message,
      })),
  };
};

function settle(uri: vscode.Uri): Promise<void> {
  return new Promise((resolve) => {
    const finish = () => {
      subscription.dispose();
      resolve();
    };
    let timer = setTimeout(finish, PATIENCE_MS);
    const deadline = Date.now() + 2 * PATIENCE_MS;
    const subscription = vscode.languages.onDidChangeDiagnostics(({ uris }) => {
      if (Date.now() < deadline && uris.some((each) => each.toString() === uri.toString())) {
        clearTimeout(timer);
        timer = setTimeout(finish, QUIET_MS);
      }
    });
  });
}
