// Builds dist/sidecar.vsix, with the engine inside. --with-runtime takes the engine and its Java from
// the archive that scripts/package made, and so suits only this platform.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const here = join(import.meta.dirname, "..");
const checkout = join(here, "..", "..");
const stage = join(here, "dist", "extension");
const withRuntime = process.argv.includes("--with-runtime");
const built = join(checkout, withRuntime ? "target/dist/sidecar" : "target");
const json = (file) => JSON.parse(readFileSync(join(here, file), "utf8"));

/** The launcher builds the engine first, if it must. */
function engine(...words) {
  return execFileSync(join(checkout, "sidecar"), words, {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
}

function manifest() {
  const manifest = json("package.json");
  manifest.version = engine("--version").trim().split(" ")[1];
  for (const [key, schema] of Object.entries(JSON.parse(engine("config", "schema")).properties)) {
    manifest.contributes.configuration.properties[key] = { ...schema, scope: "resource" };
  }
  for (const [id, { title }] of Object.entries(json("src/chat/palette.json"))) {
    manifest.contributes.commands.push({ command: `sidecar.${id}`, title, category: "Sidecar" });
  }
  return { ...manifest, scripts: undefined, devDependencies: undefined, prettier: undefined };
}

rmSync(stage, { recursive: true, force: true });
mkdirSync(stage, { recursive: true });
writeFileSync(join(stage, "package.json"), JSON.stringify(manifest(), null, 2));
writeFileSync(join(stage, ".vscodeignore"), "");

const bundled = {
  absWorkingDir: here,
  bundle: true,
  minify: true,
  legalComments: "linked",
  target: "es2023",
};
await build({
  ...bundled,
  entryPoints: ["src/extension.ts"],
  outdir: stage,
  platform: "node",
  external: ["vscode"],
});
await build({
  ...bundled,
  entryPoints: { chat: "webview/chat/main.tsx", arena: "webview/arena/main.tsx" },
  outdir: join(stage, "media"),
  loader: { ".ttf": "file" },
});

for (const [from, to] of [
  [join(here, "media"), "media"],
  [join(here, "node_modules/mermaid/dist/mermaid.min.js"), "media/mermaid.js"],
  [join(here, "README.md"), "README.md"],
  [join(checkout, "LICENSE"), "LICENSE"],
  [join(checkout, "scripts/launcher/jvm.options"), "engine/jvm.options"],
  [join(built, "sidecar.jar"), "engine/sidecar.jar"],
  [join(built, "lib"), "engine/lib"],
  ...(withRuntime ? [[join(built, "runtime"), "engine/runtime"]] : []),
]) {
  cpSync(from, join(stage, to), { recursive: true, dereference: true });
}

await createVSIX({
  cwd: stage,
  packagePath: join(here, "dist", "sidecar.vsix"),
  target: withRuntime ? `${process.platform}-${process.arch}` : undefined,
  dependencies: false,
  allowMissingRepository: true,
});
