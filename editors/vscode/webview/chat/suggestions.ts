import type { Command } from "../../src/shared/chat";

const MOST = 50;

export interface Suggestion {
  label: string;
  detail: string;
  /** What replaces the word that is being typed. */
  text: string;
}

/** The `/command` or `@file` that ends at the cursor, if there is one. */
export function wordAt(beforeCursor: string): string | undefined {
  return (/^\/[^\s/]*$/.exec(beforeCursor) ?? /(?<=^|\s)@\S*$/.exec(beforeCursor))?.[0];
}

export function suggest(word: string, commands: Command[], files: string[]): Suggestion[] {
  if (word.startsWith("/")) {
    return best(commands, word.slice(1), ({ name }) => name).map(({ name, hint, description }) => ({
      label: `/${name}`,
      detail: [hint, description].filter(Boolean).join("  "),
      text: `/${name} `,
    }));
  }
  const [, kind = "", typed = ""] = /^@((?:file|folder|pin):)?"?(.*)$/.exec(word) ?? [];
  const folders = new Set(files.map((path) => path.slice(0, path.lastIndexOf("/") + 1)).filter(Boolean));
  const paths = kind === "folder:" ? [...folders] : [...files, ...(kind === "file:" ? [] : folders)];
  return best(paths, typed, (path) => path).map((path) => ({
    label: nameOf(path),
    detail: path.slice(0, -nameOf(path).length),
    text: `@${kind}${/^\S*[\w/]$/.test(path) ? path : `"${path}"`} `,
  }));
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/", path.length - 2) + 1);
}

/** The exact name first, then names that start with the text, then any that hold it. */
function best<Item>(items: Item[], typed: string, textOf: (item: Item) => string): Item[] {
  const wanted = typed.toLowerCase();
  return items
    .map((item) => {
      const text = textOf(item).toLowerCase();
      return {
        item,
        rank: [text === wanted, nameOf(text).startsWith(wanted), text.includes(wanted)].indexOf(true),
      };
    })
    .filter(({ rank }) => rank >= 0)
    .sort((one, other) => one.rank - other.rank)
    .slice(0, MOST)
    .map(({ item }) => item);
}
