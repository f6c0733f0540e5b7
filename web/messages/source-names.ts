import { messages } from "./language.ts";

const names = messages({
  Library: [(name: string) => `Library "${name}"`, (name: string) => `文獻庫「${name}」`],
  "Papers of project": [(name: string) => `Papers of project "${name}"`, (name: string) => `專案「${name}」的文獻`],
});

/** A source's name is stored as plain text, for the report. Lumen made these two kinds up, so they are translated. */
export function wordSourceName(text: string): string {
  const [, kind, name = ""] = /^(Library|Papers of project) "([^"]+)"$/.exec(text) ?? [];
  return kind === "Library" || kind === "Papers of project" ? names[kind](name) : text;
}
