import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createVSIX } from "@vscode/vsce";

/** Packages a small extension in `scratch`. `activate` is given the `vscode` module, and nothing else from here. */
export async function standIn(scratch, id, contributes, activate) {
  const [publisher, name] = id.split(".");
  const cwd = join(scratch, id);
  const manifest = {
    publisher,
    name,
    version: "1.0.0",
    engines: { vscode: "^1.104.0" },
    main: "main.js",
    activationEvents: ["onStartupFinished"],
    files: ["main.js"],
    contributes,
  };
  mkdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), JSON.stringify(manifest));
  writeFileSync(join(cwd, "main.js"), `exports.activate = () => (${activate})(require("vscode"));`);
  await createVSIX({
    cwd,
    packagePath: `${cwd}.vsix`,
    dependencies: false,
    allowMissingRepository: true,
    skipLicense: true,
  });
  return `${cwd}.vsix`;
}
