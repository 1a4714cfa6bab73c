// Drives `sidecar acp` with the official client library, and validates every line that Sidecar
// writes against the official schema. Prints what it saw as JSON.
// Usage: node official-client.mjs NODE_MODULES COMMAND...
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { pathToFileURL } from "node:url";

const [modules, program, ...args] = process.argv.slice(2);
const require = createRequire(join(modules, "any.js"));
const acp = await import(pathToFileURL(require.resolve("@agentclientprotocol/sdk")));
const Ajv = require("ajv/dist/2020");
const schema = JSON.parse(readFileSync(join(modules, "@agentclientprotocol/sdk/schema/v1/schema.json")));
const ajv = new Ajv({ strict: false, validateFormats: false }).addSchema(schema, "acp");

const cwd = process.cwd();
const seen = new Set();
const faults = [];
const stops = [];

function fault(definition, value) {
  return ajv.validate(`acp#/$defs/${definition}`, value)
    ? undefined
    : `${definition}: ${ajv.errorsText().slice(0, 300)} in ${JSON.stringify(value)}`;
}

// The schema's root takes any message as an extension, so each is held to its own method's type.
function definition(method, ending) {
  const found = Object.entries(schema.$defs).find(
    ([name, type]) => type["x-method"] === method && ending.test(name),
  );
  assert(found, `${method} is not in the schema`);
  return found[0];
}

function validate(line, asked) {
  const message = JSON.parse(line);
  assert.equal(message.jsonrpc, "2.0");
  const [type, value] = message.method
    ? [definition(message.method, /(Request|Notification)$/), message.params]
    : message.error
      ? ["Error", message.error]
      : [definition(asked.get(message.id), /Response$/), message.result];
  seen.add(value.update?.sessionUpdate ?? type);
  faults.push(fault(type, value));
}

assert(fault("SessionNotification", { sessionId: "s", update: { sessionUpdate: "tool_call" } }));

async function withSidecar(work) {
  const child = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
  const ended = once(child, "close");
  const asked = new Map();
  const written = [];
  child.stdout.on("data", (bytes) => written.push(bytes));
  const input = new WritableStream({
    write(bytes) {
      const message = JSON.parse(Buffer.from(bytes));
      if (message.method) asked.set(message.id, message.method);
      child.stdin.write(bytes);
    },
  });
  let agent;
  let buffer = "one\ntyped\n";
  await acp
    .client({ name: "test" })
    .onNotification("session/update", () => {})
    .onRequest("fs/read_text_file", () => ({ content: buffer }))
    .onRequest("fs/write_text_file", ({ params }) => {
      buffer = params.content;
      return {};
    })
    .onRequest("elicitation/create", ({ params }) => ({
      action: "accept",
      content: { answer: params.requestedSchema.properties.answer.oneOf?.[0].const ?? "quill" },
    }))
    .onRequest("session/request_permission", async ({ params }) => {
      if (!params.toolCall.title.includes("never")) {
        return { outcome: { outcome: "selected", optionId: params.options[0].optionId } };
      }
      await agent.notify("session/cancel", { sessionId: params.sessionId });
      return { outcome: { outcome: "cancelled" } };
    })
    .connectWith(acp.ndJsonStream(input, Readable.toWeb(child.stdout.pipe(new PassThrough()))), async (context) => {
      agent = context;
      await agent.request("initialize", {
        protocolVersion: acp.PROTOCOL_VERSION,
        clientCapabilities: { fs: { readTextFile: true, writeTextFile: true }, elicitation: { form: {} } },
      });
      await work(agent);
    });
  child.stdout.unpipe().resume();
  child.stdin.end();
  assert.deepEqual(await ended, [0, null]);
  Buffer.concat(written).toString().trimEnd().split("\n").forEach((line) => validate(line, asked));
}

async function prompt(agent, sessionId, text, ...more) {
  const response = await agent.request("session/prompt", { sessionId, prompt: [{ type: "text", text }, ...more] });
  stops.push(response.stopReason);
}

await withSidecar(async (agent) => {
  const { sessionId } = await agent.request("session/new", { cwd, mcpServers: [] });
  await agent.request("session/set_config_option", { sessionId, configId: "model", value: "other" });
  await agent.request("session/set_mode", { sessionId, modeId: "plan" });
  await prompt(
    agent,
    sessionId,
    "Change",
    { type: "resource_link", name: "a.txt", uri: pathToFileURL("a.txt").href },
    { type: "image", mimeType: "image/png", data: "cGljdHVyZQ==" },
  );
  await prompt(agent, sessionId, "/mode cautious");
  await prompt(agent, sessionId, "Run one more.");
  await assert.rejects(prompt(agent, sessionId, "/nothing"), /no command/);
});

await withSidecar(async (agent) => {
  const [{ sessionId }] = (await agent.request("session/list", { cwd })).sessions;
  await agent.request("session/load", { sessionId, cwd, mcpServers: [] });
  await agent.request("session/close", { sessionId });
  await agent.request("session/resume", { sessionId, cwd });
  await prompt(agent, sessionId, "Anything else?");
});

console.log(JSON.stringify({ seen: [...seen], stops, faults: faults.filter(Boolean) }));
