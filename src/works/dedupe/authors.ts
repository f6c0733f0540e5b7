import { isLatin, isOneSlipApart, remembering, wordsOf } from "./words.ts";

export interface Name {
  family: string;
  /** Every word of the name, since databases disagree on which are the family name. */
  words: string[];
  initials: string;
}

const NOT_A_PERSON =
  /\b(?:anon(?:ymous)?|unknown|no authors?|et al|others|group|committee|investigators|consortium|collaborat\w+|society|association|organi[sz]ation|institute|network|team|trialists|force|college)\b/i;
const PARTICLES = new Set(
  "jr sr iii van von der den de del della da di dos do du la le el al ter ten md phd".split(" "),
);
/** Later names add little, and some databases cut the list. */
const NAMES_COMPARED = 8;

/** Müller, Mueller and Muller are one name. */
const nameWords = (text: string): string[] =>
  wordsOf(text.replace(/['’`?\ufffd{}]|\\\W/g, ""))
    .filter((word) => !PARTICLES.has(word))
    .map((word) => word.replace(/(?<=[aou])e/g, ""));

const readName = remembering((written): Name | undefined => {
  if (NOT_A_PERSON.test(written)) return undefined;
  if (!isLatin(written) && /\p{sc=Han}/u.test(written)) {
    const family = wordsOf(written).join("");
    return { family, words: [family], initials: "" };
  }
  // Capitals run together are initials: "Smith JA", "SMITH, JA".
  const spaced = written.replace(/(?<=\S,? )[A-Z]{2,3}(?=\.?$)|^[A-Z]{2,3}(?= \p{Lu}\p{Ll})/u, (run) =>
    [...run].join(" "),
  );
  const all = nameWords(spaced);
  const words = all.filter((word) => word.length > 1);
  const comma = spaced.indexOf(",");
  const family = (comma > 0 ? nameWords(spaced.slice(0, comma)) : words).findLast((word) => word.length > 1);
  if (!family) return undefined;
  return { family, words, initials: all.map((word) => (word === family ? "" : word[0])).join("") };
});

/** A list that a source left as one string: "Adeli K.Lewis G. F." or "Adeli K, Lewis GF". */
function splitRunTogether(list: string): string[] {
  const parts = list.split(/(?<=\p{Lu}\.)(?=\p{L}[\p{L}'’]| ?,)|[，、]/u);
  if (parts.length > 1) return parts;
  const byComma = list.split(/, ?/);
  return byComma.length > 2 || byComma.every((part) => part.includes(" ")) ? byComma : [list];
}

/** The first few people. Group authors are left out: one database names the group where another names its members. */
export function readAuthors(authors: readonly string[] = [], most = NAMES_COMPARED): Name[] {
  const names: Name[] = [];
  for (const written of authors.length === 1 ? splitRunTogether(authors[0]?.slice(0, 400) ?? "") : authors) {
    const name = readName(written.slice(0, 100).trim());
    if (name && names.push(name) === most) break;
  }
  // A copy has no spare capacity, which adds up over many records.
  return names.slice();
}

function isSamePerson(a: Name, b: Name): boolean {
  if (a.family === b.family)
    return !a.initials || !b.initials || [...a.initials].some((letter) => b.initials.includes(letter));
  if (a.words.includes(b.family) || b.words.includes(a.family)) return true;
  const [shorter, longer] = a.family.length < b.family.length ? [a.family, b.family] : [b.family, a.family];
  return shorter.length > 3 && (isOneSlipApart(shorter, longer) || (shorter.length > 4 && longer.endsWith(shorter)));
}

export type AuthorLikeness = "same" | "overlapping" | "different" | "unknown";

export function compareAuthors(a: Name[], b: Name[]): AuthorLikeness {
  const [[firstA], [firstB]] = [a, b];
  if (!firstA || !firstB || isLatin(firstA.family) !== isLatin(firstB.family)) return "unknown";
  const [fewer, more] = a.length <= b.length ? [a, b] : [b, a];
  const shared = fewer.filter((name) => more.some((other) => isSamePerson(name, other))).length;
  const sameFirst = isSamePerson(firstA, firstB);
  if ((sameFirst && shared * 2 > fewer.length) || (shared > 1 && shared === more.length)) return "same";
  return sameFirst || shared * 2 >= fewer.length ? "overlapping" : "different";
}
