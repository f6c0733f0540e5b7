import { contentTerms } from "../../relevance/terms.ts";
import type { Reading } from "./reading.ts";

export interface Name {
  text: string;
  terms: string[];
}

const WORD = "\\p{Lu}[\\p{Ll}\\p{Lu}\\p{N}'’-]*";
// Chinese has no capitals, but sets the names of works and terms in marks.
const NAME = new RegExp(
  `${WORD}(?: (?:(?:of|de|the|von|van) )?${WORD})*|(?<=[《〈「])[^《〈「」〉》]{2,12}(?=[》〉」])`,
  "gu",
);

/** The proper names in a sentence. A lone capitalised word at its start is not taken for one. */
export const namesIn = (sentence: string, { isTitle = false } = {}): string[] =>
  Array.from(sentence.matchAll(NAME))
    .filter(({ 0: text, index }) => isTitle || index > 0 || /.[ \p{Lu}]/u.test(text))
    .map(([text]) => text);

const known = new WeakMap<Reading, Name[]>();

/** The distinct names in a record. */
export function namesOf(reading: Reading): Name[] {
  let names = known.get(reading);
  if (!names) {
    const texts = [
      ...namesIn(reading.title.text, { isTitle: true }),
      ...reading.sentences.flatMap(({ text }) => namesIn(text)),
    ];
    const all = [...new Set(texts)].map((text) => ({ text, terms: contentTerms(text) }));
    names = [...new Map(all.map((name) => [name.terms.join(" "), name])).values()].filter(
      ({ terms }) => terms.length > 0,
    );
    known.set(reading, names);
  }
  return names;
}

export function hasSequence(terms: readonly string[], wanted: readonly string[]): boolean {
  const [first = ""] = wanted;
  for (let start = terms.indexOf(first); start >= 0; start = terms.indexOf(first, start + 1)) {
    if (wanted.every((term, offset) => terms[start + offset] === term)) return true;
  }
  return false;
}

export const mentions = ({ counts, title, sentences }: Reading, wanted: readonly string[]): boolean =>
  wanted.every((term) => counts.has(term)) &&
  (wanted.length === 1 ||
    hasSequence(title.terms, wanted) ||
    sentences.some(({ terms }) => hasSequence(terms, wanted)));
