import * as vscode from "vscode";
import { openFile } from "../page";
import type { Project } from "../project";

/** Searches the code index, and opens the chosen symbol. */
export async function searchIndex(project: Project): Promise<void> {
  const query = await vscode.window.showInputBox({
    title: "Search Project Knowledge",
    placeHolder: "A name, or what the code does",
  });
  if (!query?.trim()) {
    return;
  }
  const { hits } = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: "Searching" },
    async () => (await project.session()).call("search", { query }),
  );
  const chosen = await vscode.window.showQuickPick(
    hits.map((hit) => ({
      hit,
      label: hit.name,
      description: `${hit.kind} · ${vscode.workspace.asRelativePath(hit.path)}:${hit.line}`,
    })),
    { title: query, placeHolder: hits.length ? undefined : "Nothing was found", matchOnDescription: true },
  );
  if (chosen) {
    await openFile(vscode.Uri.file(chosen.hit.path), chosen.hit.line);
  }
}
