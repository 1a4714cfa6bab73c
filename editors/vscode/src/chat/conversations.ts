import * as vscode from "vscode";
import { report } from "../failures";
import type { Project } from "../project";

const DELETE = { iconPath: new vscode.ThemeIcon("trash"), tooltip: "Delete" };

/** Lists the saved conversations, to open or delete one. */
export async function browseConversations(project: Project, opened: () => Promise<void>): Promise<void> {
  const saved = await (await project.session()).conversations();
  const list = vscode.window.createQuickPick<vscode.QuickPickItem & { id: string }>();
  list.title = "Saved Conversations";
  list.placeholder = saved.length ? "Choose one to continue" : "This folder has none yet";
  list.items = saved.map(({ sessionId, title, updatedAt }) => ({
    id: sessionId,
    label: title ?? sessionId,
    description:
      (updatedAt ? new Date(updatedAt).toLocaleString() : "") +
      (sessionId === project.conversation ? " · open" : ""),
    buttons: [DELETE],
  }));
  list.onDidAccept(() => {
    const chosen = list.selectedItems[0];
    list.hide();
    if (chosen) {
      void Promise.all([opened(), project.run(`/sessions ${chosen.id}`, { quietly: true })]).catch(report);
    }
  });
  list.onDidTriggerItemButton(async ({ item }) => {
    if (
      await vscode.window.showWarningMessage(
        "Delete this conversation?",
        { modal: true, detail: item.label },
        "Delete",
      )
    ) {
      await project.run(`/sessions delete ${item.id}`, { quietly: true });
    }
  });
  list.onDidHide(() => list.dispose());
  list.show();
}
