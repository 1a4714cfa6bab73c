import * as vscode from "vscode";
import type { ChatView } from "../chat/chatView";
import { compose, describe } from "../chat/message";
import type { Diffs } from "../editor/diffs";
import { command } from "../failures";
import type { Projects } from "../projects";
import { rewrite } from "./inlineChat";

/** A problem's fix is often a line or two away from it. */
const LINES_AROUND_A_PROBLEM = 5;

interface Place {
  document: vscode.TextDocument;
  selection: vscode.Range;
}

/** Inline chat, and Fix, Explain and Refactor, as commands and in the light bulb. */
export function inlineActions(projects: Projects, diffs: Diffs, chat: ChatView): vscode.Disposable[] {
  async function change(place: Place, title: string, value?: string): Promise<void> {
    const project = projects.require(place.document.uri);
    const instruction = await vscode.window.showInputBox({
      title: `${title}: ${describe(place.document, place.selection)}`,
      placeHolder: "What should change?",
      value,
    });
    if (instruction?.trim()) {
      await rewrite(project, diffs, place.document, place.selection, instruction);
    }
  }

  async function fix({ document, selection }: Place): Promise<void> {
    const problems = problemsAt(document, selection);
    const widened = selection.isEmpty ? around(document, selection) : selection;
    const instruction = problems ? `Fix these problems:\n${problems}` : "Fix the bugs in these lines.";
    await rewrite(projects.require(document.uri), diffs, document, widened, instruction);
  }

  async function explain({ document, selection }: Place): Promise<void> {
    const project = projects.require(document.uri);
    const problems = problemsAt(document, selection);
    const about = { document, selection: selection.isEmpty ? around(document, selection) : selection };
    const message = compose(
      problems
        ? "Explain this problem, and how to fix it. Change nothing."
        : "Explain this code. Change nothing.",
      [],
      about,
    );
    if (problems) {
      message.blocks.push({
        type: "resource",
        resource: { uri: "problems", text: problems },
        _meta: { sidecar: { selection: true } },
      });
    }
    projects.choose(project.folder);
    await chat.reveal();
    await project.send(message);
  }

  return [
    command("inlineChat", () => change(activePlace(), "Inline Chat")),
    command("refactorSelection", () =>
      change(activePlace(), "Refactor", "Make this clearer, and keep its behaviour"),
    ),
    command("fixSelection", () => fix(activePlace())),
    command("explainSelection", () => explain(activePlace())),
    vscode.languages.registerCodeActionsProvider(
      { scheme: "file" },
      { provideCodeActions },
      { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix, vscode.CodeActionKind.RefactorRewrite] },
    ),
  ];
}

function provideCodeActions(
  _: vscode.TextDocument,
  range: vscode.Range,
  context: vscode.CodeActionContext,
): vscode.CodeAction[] {
  const action = (verb: string, kind: vscode.CodeActionKind) => ({
    title: `${verb} with Sidecar`,
    kind,
    command: { title: verb, command: `sidecar.${verb.toLowerCase()}Selection` },
  });
  const { QuickFix, RefactorRewrite } = vscode.CodeActionKind;
  if (context.diagnostics.some(matters)) {
    return [action("Fix", QuickFix), action("Explain", QuickFix)];
  }
  return range.isEmpty ? [] : [action("Refactor", RefactorRewrite), action("Explain", RefactorRewrite)];
}

function activePlace(): Place {
  const editor = vscode.window.activeTextEditor;
  if (!editor || !["file", "untitled"].includes(editor.document.uri.scheme)) {
    throw new Error("Open a file, and select some lines first.");
  }
  return { document: editor.document, selection: editor.selection };
}

function matters({ severity }: vscode.Diagnostic): boolean {
  return severity <= vscode.DiagnosticSeverity.Warning;
}

function problemsAt(document: vscode.TextDocument, { start, end }: vscode.Range): string {
  return vscode.languages
    .getDiagnostics(document.uri)
    .filter(
      (problem) =>
        matters(problem) && problem.range.start.line <= end.line && problem.range.end.line >= start.line,
    )
    .map(
      ({ range, message }) =>
        `- ${message} (at: ${document.lineAt(range.start.line).text.trim().slice(0, 200)})`,
    )
    .join("\n");
}

function around(document: vscode.TextDocument, { start, end }: vscode.Range): vscode.Range {
  const last = Math.min(document.lineCount - 1, end.line + LINES_AROUND_A_PROBLEM);
  return new vscode.Range(
    new vscode.Position(Math.max(0, start.line - LINES_AROUND_A_PROBLEM), 0),
    document.lineAt(last).range.end,
  );
}
