import { basename } from "node:path";
import * as vscode from "vscode";
import type { Diffs } from "../editor/diffs";
import type { Project } from "../project";
import { spotAt } from "./spot";

/** Asks for a new version of some lines, and offers it in a diff. The document changes only on Accept. */
export async function rewrite(
  project: Project,
  diffs: Diffs,
  document: vscode.TextDocument,
  selection: vscode.Range,
  instruction: string,
): Promise<void> {
  const range = wholeLines(document, selection);
  const before = document.getText();
  const [start, end] = [document.offsetAt(range.start), document.offsetAt(range.end)];
  const request = { ...spotAt(document, range), lines: document.getText(range), instruction };
  const answer = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title: "Sidecar is writing…", cancellable: true },
    async (_, token) => {
      try {
        return await (await project.session()).call("rewrite", request, token);
      } catch (error) {
        if (token.isCancellationRequested) {
          return undefined;
        }
        throw error;
      }
    },
  );
  if (answer === undefined) {
    return;
  }
  const text = document.eol === vscode.EndOfLine.CRLF ? answer.text.replaceAll("\n", "\r\n") : answer.text;
  if (text === request.lines) {
    void vscode.window.showInformationMessage("The model left these lines as they are.");
    return;
  }
  const change = {
    path: document.fileName,
    before,
    after: before.slice(0, start) + text + before.slice(end),
    title: `${basename(document.fileName)} (accept or reject)`,
  };
  let decide: (accepted?: boolean) => void = () => undefined;
  const decision = new Promise<boolean | undefined>((resolve) => (decide = resolve));
  const proposal = diffs.propose(change, (accepted) => decide(accepted));
  await proposal.show({ selection: new vscode.Range(range.start, range.start) });
  const hint = vscode.window.setStatusBarMessage(
    `$(sparkle) ${MODIFIER}+Enter accepts Sidecar's change, ${MODIFIER}+Backspace rejects it`,
  );
  const accepted = await decision;
  hint.dispose();
  if (accepted) {
    await apply(document.uri, before, start, request.lines, text);
  }
  await proposal.close();
  if (accepted !== undefined) {
    await vscode.window.showTextDocument(document.uri);
  }
}

const MODIFIER = process.platform === "darwin" ? "Cmd" : "Ctrl";

/** The user may have typed elsewhere meanwhile. If the lines themselves changed, the diff stays open. */
async function apply(
  uri: vscode.Uri,
  before: string,
  start: number,
  lines: string,
  text: string,
): Promise<void> {
  const document = await vscode.workspace.openTextDocument(uri);
  const now = document.getText();
  const head = before.slice(0, start + lines.length);
  const tail = before.slice(start);
  const at = now.startsWith(head) ? start : now.endsWith(tail) ? now.length - tail.length : -1;
  const edit = new vscode.WorkspaceEdit();
  edit.replace(uri, new vscode.Range(document.positionAt(at), document.positionAt(at + lines.length)), text);
  if (at < 0 || !(await vscode.workspace.applyEdit(edit))) {
    throw new Error(
      "The file changed while Sidecar was writing, so it was left as it is. Copy what you need from the diff.",
    );
  }
}

function wholeLines(document: vscode.TextDocument, { start, end }: vscode.Range): vscode.Range {
  const last = end.character === 0 && end.line > start.line ? end.line - 1 : end.line;
  return new vscode.Range(start.with({ character: 0 }), document.lineAt(last).range.end);
}
