// Runs the script beside this file with the project's Playwright and the user's Chromium.
import { readFileSync } from "node:fs";
import { createRequire, register } from "node:module";
import { pathToFileURL } from "node:url";

const { launch, proxy } = JSON.parse(readFileSync(new URL("options.json", import.meta.url), "utf8"));
const script = new URL("script.mjs", import.meta.url).href;
const project = pathToFileURL(`${process.cwd()}/`).href;
const load = createRequire(project);

const installed = ["playwright", "playwright-core", "@playwright/test"].find((name) => {
  try {
    return load.resolve(name);
  } catch {
    return false;
  }
});
if (!installed) {
  console.error("The project has no Playwright. Install it with: npm install --save-dev playwright-core");
  process.exit(1);
}

// The script imports as if it lay in the project, and may call Playwright by either name.
const aliases = { playwright: installed, "playwright-core": installed };
globalThis.require = (name) => load(aliases[name] ?? name);
const hook = `export const resolve = (name, context, next) =>
  context.parentURL === ${JSON.stringify(script)}
    ? next(${JSON.stringify(aliases)}[name] ?? name, { ...context, parentURL: ${JSON.stringify(project)} })
    : next(name, context);`;
register(`data:text/javascript,${encodeURIComponent(hook)}`);

const { chromium } = load(installed);
const start = chromium.launch.bind(chromium);
chromium.launch = async (options = {}) => {
  const args = [...(options.args ?? []), ...launch.args];
  const browser = await start({ ...options, ...launch, args, channel: undefined, proxy: undefined });
  const newContext = browser.newContext.bind(browser);
  browser.newContext = (settings) => newContext({ ...settings, proxy });
  return browser;
};
globalThis.chromium = chromium;

await import(script);
