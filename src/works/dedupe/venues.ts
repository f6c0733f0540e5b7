import { isLatin, isOneSlipApart, remembering, SMALL_WORDS, wordsOf } from "./words.ts";

/** The names that one venue field gives, as words: the whole, and each side of a subtitle or translation. */
export type Venue = string[][];

/** Words that one database puts in a conference's name and the next leaves out. */
const FILLER = /^(?:\d+(?:st|nd|rd|th)?|proceedings|proc|annual|annu|supplement|suppl)$/;

export const readVenue = remembering((given): Venue => {
  // Embase follows a journal's name with that of the meeting whose abstracts it prints.
  const [text = "", ...meeting] = given
    .slice(0, 300)
    .replace(/\[[^\]]*\]|^https?:.*/g, "")
    .split(/\.\s*conference(?: start)?:/i, 2);
  const bare = text.replace(/\([^)]*\)?/g, " ");
  const parts = bare.split(/[:=/,]| - |\. (?=\p{L}{6})/u);
  // A later part may be only a place or a section, so it stands alone only when it is long or an acronym.
  const standAlone = parts.filter((part, index) => index === 0 || /\S+ \S+ \S|^\W*[A-Z]{3,}\W*\d*$/.test(part.trim()));
  const acronyms = text.match(/(?<=\()[A-Z]{3,}\b/g) ?? [];
  return [bare, ...(parts.length > 1 ? standAlone : []), ...acronyms, ...meeting]
    .map((name) => wordsOf(name).filter((word) => !SMALL_WORDS.has(word) && !FILLER.test(word)))
    .filter((words) => words.length > 0);
});

/** "Med" for "Medicine", and "Natl" for "National". */
function isSameWord(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  if (long.startsWith(short)) return true;
  if (short[0] !== long[0]) return false;
  if (short.length > 5) return isOneSlipApart(short, long);
  let found = 0;
  for (const letter of long) if (letter === short[found]) found++;
  return found === short.length && short.at(-1) === long.at(-1);
}

const isAcronymOf = ([acronym = "", ...rest]: string[], words: string[]): boolean =>
  rest.length === 0 && acronym.length > 2 && acronym === words.map((word) => word[0]).join("");

export type VenueLikeness = "same" | "similar" | "different" | "unknown";

function compareNames(a: string[], b: string[]): VenueLikeness {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  if (isAcronymOf(short, long) || short.join("") === long.join("")) return "same";
  let found = 0;
  for (const word of long) if (found < short.length && isSameWord(short[found] ?? "", word)) found++;
  if (found === long.length) return "same";
  if (found === short.length) return "similar";
  const shared = short.filter((word) => long.includes(word)).length;
  return shared >= 4 && shared >= short.length * 0.8 ? "similar" : "different";
}

export function compareVenues(a: Venue, b: Venue): VenueLikeness {
  if (a[0] && a === b) return "same";
  if (!a[0] || !b[0] || isLatin(a[0].join("")) !== isLatin(b[0].join(""))) return "unknown";
  const results = a.flatMap((one) => b.map((other) => compareNames(one, other)));
  return results.includes("same") ? "same" : results.includes("similar") ? "similar" : "different";
}
