import type { Prose } from "../../src/base/phrase.ts";

export type Translations = ReadonlyMap<string, string>;

export const templateOf = (parts: readonly Prose[]): string =>
  parts.map((part, index) => (index % 2 === 0 ? part : `{${(index - 1) / 2}}`)).join("");

/** A phrase with no translation, such as one that an older Lumen stored, stays English. */
export function wordPhrase(prose: Prose, translations: Translations): string {
  if (typeof prose === "string") return prose;
  if (prose.onScreen !== undefined) return wordPhrase(prose.onScreen, translations);
  const parts = prose.say.map((part) => wordPhrase(part, translations));
  const template = templateOf(parts);
  // Chinese has no plural, so "{0} papers" serves for "{0} paper" too.
  const translation = translations.get(template) ?? translations.get(`${template}s`);
  return translation?.replace(/\{(\d+)\}/g, (_, slot) => parts[2 * Number(slot) + 1] ?? "") ?? parts.join("");
}
