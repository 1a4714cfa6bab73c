import * as vscode from "vscode";
import { report } from "../failures";
import type { Projects } from "../projects";

/** Tells the engine of what the user does to files, for `eventHooks` and scheduled tasks. */
export function fileEvents(projects: Projects): vscode.Disposable[] {
  async function tell(event: "save" | "create" | "delete", files: readonly vscode.Uri[]): Promise<void> {
    for (const file of files) {
      const project = projects.of(file);
      if (project?.isOpen && file.scheme === "file") {
        await (await project.session()).call("file_event", { event, path: file.fsPath }).catch(report);
      }
    }
  }

  return [
    vscode.workspace.onDidSaveTextDocument(({ uri }) => tell("save", [uri])),
    vscode.workspace.onDidCreateFiles(({ files }) => tell("create", files)),
    vscode.workspace.onDidDeleteFiles(({ files }) => tell("delete", files)),
  ];
}
