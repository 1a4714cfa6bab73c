import * as vscode from "vscode";
import type { Projects } from "../projects";

const SEVERITIES = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  information: vscode.DiagnosticSeverity.Information,
};

/** Puts the engine's findings in the Problems panel. Each report replaces the last from its source. */
export function markers(projects: Projects): vscode.Disposable {
  const collections = new Map<string, vscode.DiagnosticCollection>();
  return projects.onDidHear(({ project, event }) => {
    if (event.type !== "markers") {
      return;
    }
    const key = `${event.source} ${project.folder.uri.toString()}`;
    const collection = collections.get(key) ?? vscode.languages.createDiagnosticCollection();
    collections.set(key, collection);
    collection.clear();
    collection.set(
      event.markers.map(({ path, line, severity, message }): [vscode.Uri, vscode.Diagnostic[]] => {
        const diagnostic = new vscode.Diagnostic(
          new vscode.Range(line - 1, 0, line - 1, Number.MAX_SAFE_INTEGER),
          message,
          SEVERITIES[severity],
        );
        return [vscode.Uri.file(path), [Object.assign(diagnostic, { source: event.source })]];
      }),
    );
  });
}
