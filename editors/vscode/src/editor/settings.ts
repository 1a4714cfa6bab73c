import * as vscode from "vscode";

const ID = "sidecar.sidecar-agent";

interface Manifest {
  contributes: { configuration: { properties: Record<string, unknown> } };
}

function engineKeys(): string[] {
  const manifest = vscode.extensions.getExtension(ID)?.packageJSON as Manifest;
  return Object.keys(manifest.contributes.configuration.properties).filter(
    (key) => key !== "sidecar.javaHome",
  );
}

/**
 * The values that the engine cannot read for itself: the user's, those of a remote host or container
 * among them, and a multi-root workspace's. A folder's own file stays the engine's to read and trust.
 */
export function settingsFor(folder: vscode.Uri): { cwd: string; user: object; workspace: object } {
  const configuration = vscode.workspace.getConfiguration(undefined, folder);
  const values = (rank: "globalValue" | "workspaceValue") =>
    Object.fromEntries(engineKeys().map((key) => [key, configuration.inspect(key)?.[rank]]));
  return {
    cwd: folder.fsPath,
    user: values("globalValue"),
    workspace: vscode.workspace.workspaceFile ? values("workspaceValue") : {},
  };
}

/** A null removes the key. */
export async function saveSetting(key: string, value: unknown): Promise<void> {
  const update = () =>
    vscode.workspace.getConfiguration().update(key, value ?? undefined, vscode.ConfigurationTarget.Global);
  await update();
  // Removing a remote host's value uncovers the user's own, which would outrank the choice as well.
  if (value === null && vscode.workspace.getConfiguration().inspect(key)?.globalValue !== undefined) {
    await update();
  }
}

export async function openSettings(): Promise<void> {
  await vscode.commands.executeCommand("workbench.action.openSettings", `@ext:${ID}`);
}
