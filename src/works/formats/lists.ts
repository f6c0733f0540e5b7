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

/** Commas part the names in "Griffin DK, Larkin DM" and "Lee, A., Ng, B.", but not in "Curry Rogers, Kristina". */
function splitAtCommas(text: string): string[] {
  const names: string[] = [];
  for (const part of tidy(text.split(","))) {
    names.push(names.length > 0 && ONLY_INITIALS.test(part) ? `${names.pop()}, ${part}` : part);
  }
  const isList = WITH_INITIALS.test(names[0] ?? "") || (names.length > 2 && names.every((name) => name.includes(" ")));
  // PubMed ends its list with a full stop.
  return isList && names.length > 1 ? names.map((name) => name.replace(/(?<= \p{Lu}{2,})\.$/u, "")) : [text];
}

export function splitAuthors(text = ""): string[] {
  return text.includes(";") ? splitList(text) : tidy(text.split(/,? (?:and|&) /)).flatMap(splitAtCommas);
}

/** The text that `split` reads as exactly these items. */
export function joinList(items: readonly string[] = [], split = splitList): string {
  const text = items.map((item) => oneLine(item).replaceAll(";", "\\;").replace(/\\$/, "\\ ")).join("; ");
  return split(text).length > items.length ? `${text};` : text;
}
