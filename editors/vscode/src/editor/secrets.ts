import * as vscode from "vscode";
import type { EditorHandlers } from "../engine/protocol";
import { plain } from "../failures";

export function secrets(storage: vscode.SecretStorage): EditorHandlers["secret"] {
  return async (request, { signal }) => {
    switch (request.action) {
      case "get":
        return { value: await storage.get(request.name) };
      case "put":
        await storage.store(request.name, request.value);
        return {};
      case "delete":
        await storage.delete(request.name);
        return {};
      case "ask": {
        const source = new vscode.CancellationTokenSource();
        signal.addEventListener("abort", () => source.cancel());
        return {
          value: await vscode.window.showInputBox(
            { prompt: plain(request.question), password: true, ignoreFocusOut: true },
            source.token,
          ),
        };
      }
    }
  };
}
