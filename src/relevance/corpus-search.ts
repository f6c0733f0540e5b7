import { type Place, placesNear, type TextField, textFieldsOf } from "../query/evaluate.ts";
import { type Near, nodesOf, type Query, type Term } from "../query/tree.ts";
import { tokenMatcher } from "../query/wildcards.ts";
import { tokenizePattern } from "../text/tokenize.ts";
import type { Corpus } from "./corpus.ts";
import { findPhrases, IN, type Phrase, rowsHolding } from "./phrases.ts";
import { mayBeUnspaced } from "./terms.ts";
import { NO_WORD } from "./vocabulary.ts";

const TEXTS: Partial<Record<TextField, number>> = IN;

/** Whether a term also searches fields that a corpus does not hold. */
export const searchesOtherFields = ({ fields }: Term): boolean => textFieldsOf(fields).some((field) => !TEXTS[field]);

/** Whether a term could match a Chinese character, so that a corpus cannot answer for its `unspacedRows`. */
export const isInDoubt = ({ text }: Term): boolean =>
  tokenizePattern(text).some((word) => mayBeUnspaced(word) || /^[*?$]/.test(word));

function wordsMatching({ vocabulary }: Corpus, pattern: string): number[] {
  const wildcard = pattern.search(/[*?$]/);
  if (wildcard < 0) return [vocabulary.idOf(pattern)].filter((word) => word !== NO_WORD);
  const matches = tokenMatcher(pattern);
  return vocabulary.startingWith(pattern.slice(0, wildcard)).filter((word) => matches(vocabulary.wordAt(word)));
}

const phraseOf = (corpus: Corpus, { text, fields }: Term): Phrase => ({
  words: tokenizePattern(text).map((pattern) => wordsMatching(corpus, pattern)),
  texts: textFieldsOf(fields).reduce((texts, field) => texts | (TEXTS[field] ?? 0), 0),
});

/** For each term, those of `rows` that hold it in their title, abstract or keywords. */
export const rowsWithTerms = (corpus: Corpus, terms: readonly Term[], rows: ArrayLike<number>): number[][] =>
  rowsHolding(
    corpus,
    terms.map((each) => phraseOf(corpus, each)),
    rows,
  );

/** Those of `rows` in which one text meets the proximity. A row may be given more than once. */
export function rowsWithNear(corpus: Corpus, near: Near, rows: ArrayLike<number>): number[] {
  const terms = nodesOf(near).filter((node) => node.kind === "term");
  const phrases = terms.map((each) => phraseOf(corpus, each));
  const holding: number[] = [];
  let text = { row: -1, start: -1, length: 0, places: new Map<Query | undefined, Place[]>() };
  const placesOf = (query: Query): Place[] => {
    if (query.kind === "or") return query.operands.flatMap(placesOf);
    if (query.kind !== "near") return text.places.get(query) ?? [];
    return placesNear(query, placesOf(query.left), placesOf(query.right), text.length);
  };
  const finishText = () => {
    if (text.length > 1 && placesOf(near).length > 0) holding.push(text.row);
  };
  findPhrases(corpus, phrases, rows, (phrase, row, start, end) => {
    if (start !== text.start) {
      finishText();
      text = { row, start, length: 0, places: new Map() };
    }
    text.length = end - start;
    const places = text.places.get(terms[phrase]) ?? [];
    places.push({ from: text.length - (phrases[phrase]?.words.length ?? 1), to: text.length });
    text.places.set(terms[phrase], places);
  });
  finishText();
  return holding;
}
