import * as vscode from "vscode";
import { reason } from "../failures";

export class Row<Data = undefined> extends vscode.TreeItem {
  constructor(
    label: string,
    look: Partial<vscode.TreeItem>,
    readonly data?: Data,
    readonly children?: Row<Data>[],
  ) {
    super(label, children ? vscode.TreeItemCollapsibleState.Expanded : undefined);
    Object.assign(
      this,
      { accessibilityInformation: { label: [label, look.description].filter(Boolean).join(", ") } },
      look,
    );
  }
}

/** A view whose rows are loaded whole, while it is visible, each time that `outdated` fires. */
export function treeView<Data>(
  id: string,
  outdated: vscode.Event<void>,
  load: () => Promise<Row<Data>[]>,
): vscode.TreeView<Row<Data>> {
  const view: vscode.TreeView<Row<Data>> = vscode.window.createTreeView(id, {
    treeDataProvider: {
      onDidChangeTreeData: outdated,
      getTreeItem: (row: Row<Data>) => row,
      getChildren: async (row?: Row<Data>) => {
        if (row) {
          return row.children;
        }
        try {
          view.message = undefined;
          return await load();
        } catch (error) {
          view.message = reason(error);
          return [];
        }
      },
    },
  });
  return view;
}
