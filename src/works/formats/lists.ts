import { oneLine } from "./plain-text.ts";

const SEMICOLON = /(?<!\\);/;
/** Not the comma of "2,4-D", nor one in the brackets of "keratin (endogenous compound, drug therapy)". */
const LISTING_COMMA = /,(?!\d)(?![^()]{0,200}\))/;

const tidy = (parts: string[]): string[] => parts.map((part) => oneLine(part).replaceAll("\\;", ";")).filter(Boolean);

/** The items of a list that is held in one cell or field. `\;` is a semicolon within an item. */
export const splitList = (text = ""): string[] => tidy(text.split(SEMICOLON));

export const splitKeywords = (text = ""): string[] => tidy(text.split(text.includes(";") ? SEMICOLON : LISTING_COMMA));

const INITIALS = String.raw`(?:\p{Lu}\.?[ -]?){1,4}`;
const ONLY_INITIALS = new RegExp(`^(?:${INITIALS}|Jr\\.?|Sr\\.?)$`, "u");
const WITH_INITIALS = new RegExp(`^${INITIALS} | ${INITIALS}$`, "u");

const FAMILY_FIRST = new RegExp(`^([^,]*\\p{Ll}) (${INITIALS})$`, "u");

/** Reference managers would take the "DK" of "Griffin DK" for the family name. PubMed ends its list with a full stop. */
const withComma = (name: string): string => name.replace(/(?<= \p{Lu}{2,})\.$/u, "").replace(FAMILY_FIRST, "$1, $2");

/** Commas part the names in "Griffin DK, Larkin DM" and "Lee, A., Ng, B.", but not in "Curry Rogers, Kristina". */
function splitAtCommas(text: string): string[] {
  const names: string[] = [];
  for (const part of tidy(text.split(","))) {
    names.push(names.length > 0 && ONLY_INITIALS.test(part) ? `${names.pop()}, ${part}` : part);
  }
  const isList = WITH_INITIALS.test(names[0] ?? "") || (names.length > 2 && names.every((name) => name.includes(" ")));
  return isList ? names.map(withComma) : [text];
}

export function splitAuthors(text = ""): string[] {
  return text.includes(";") ? splitList(text) : tidy(text.split(/,? (?:and|&) /)).flatMap(splitAtCommas);
}

/** The text that `split` reads as exactly these items. */
export function joinList(items: readonly string[] = [], split = splitList): string {
  const text = items.map((item) => oneLine(item).replaceAll(";", "\\;").replace(/\\$/, "\\ ")).join("; ");
  return items.length === 1 && split(text)[0] !== splitList(text)[0] ? `${text};` : text;
}
