import * as vscode from "vscode";
import type { EditorHandlers, ModelMessage } from "../engine/protocol";

const Message = vscode.LanguageModelChatMessage;

/** Copilot's come first, and then those of any other extension. */
export const models: EditorHandlers["models"] = async () => {
  const offered = await vscode.lm.selectChatModels();
  if (offered.length === 0) {
    throw new Error("VS Code has no language model to lend. Install GitHub Copilot, and sign in.");
  }
  return {
    models: offered
      .toSorted((one, other) => Number(other.vendor === "copilot") - Number(one.vendor === "copilot"))
      .map(({ id, family, maxInputTokens }) => ({ id, family, window: maxInputTokens })),
  };
};

export const modelChat: EditorHandlers["model_chat"] = async (request, { signal, stream }) => {
  const offered = await vscode.lm.selectChatModels({ id: request.model });
  const model = offered.find(({ vendor }) => vendor === "copilot") ?? offered[0];
  if (!model) {
    throw new Error(`VS Code no longer offers ${request.model}.`);
  }
  const source = new vscode.CancellationTokenSource();
  signal.addEventListener("abort", () => source.cancel());
  // The API has no system role.
  const messages = [
    Message.User(`[System Instructions]\n${request.system}`),
    ...request.messages.map(convert),
  ];
  const response = await model.sendRequest(
    messages,
    { tools: request.tools, justification: "You chose it as Sidecar's backend." },
    source.token,
  );
  const calls = [];
  for await (const part of response.stream) {
    if (part instanceof vscode.LanguageModelTextPart) {
      stream(part.value);
    } else if (part instanceof vscode.LanguageModelToolCallPart) {
      calls.push({ name: part.name, input: part.input });
    }
  }
  return { calls };
};

function convert(message: ModelMessage): vscode.LanguageModelChatMessage {
  const text = new vscode.LanguageModelTextPart(message.text);
  switch (message.role) {
    case "user":
      return Message.User([text]);
    case "tool":
      return Message.User([new vscode.LanguageModelToolResultPart(message.callId, [text])]);
    case "assistant":
      return Message.Assistant([
        ...(message.text ? [text] : []),
        ...message.calls.map(({ id, name, input }) => new vscode.LanguageModelToolCallPart(id, name, input)),
      ]);
  }
}
