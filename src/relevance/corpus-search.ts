import { type Place, placesNear, type TextField, textFieldsOf } from "../query/evaluate.ts";
import { flatOperands } from "../query/shape.ts";
import type { Near, Query, Term } from "../query/tree.ts";
import { tokenMatcher } from "../query/wildcards.ts";
import { tokenizePattern } from "../text/tokenize.ts";
import type { Corpus } from "./corpus.ts";
import { findPhrases, type Phrase, rowsHolding } from "./phrases.ts";
import { mayBeUnspaced } from "./terms.ts";
import { NO_WORD } from "./vocabulary.ts";

/** A corpus, and as which of its texts (bits of `IN`) it holds each field of the records. */
export interface FieldCorpus {
  readonly corpus: Corpus;
  readonly texts: Partial<Record<TextField, number>>;
}

/** Whether a term could match a Chinese character, so that a corpus cannot answer for its `unspacedRows`. */
export const isInDoubt = ({ text }: Term): boolean =>
  tokenizePattern(text).some((word) => mayBeUnspaced(word) || /^[*?$]/.test(word));

function wordsMatching({ vocabulary }: Corpus, pattern: string): number[] {
  const wildcard = pattern.search(/[*?$]/);
  if (wildcard < 0) return [vocabulary.idOf(pattern)].filter((word) => word !== NO_WORD);
  const matches = tokenMatcher(pattern);
  return vocabulary.startingWith(pattern.slice(0, wildcard)).filter((word) => matches(vocabulary.wordAt(word)));
}

const phraseOf = ({ corpus, texts }: FieldCorpus, { text, fields }: Term): Phrase => ({
  words: tokenizePattern(text).map((pattern) => wordsMatching(corpus, pattern)),
  texts: textFieldsOf(fields).reduce((bits, field) => bits | (texts[field] ?? 0), 0),
});

/** For each term, those of `rows` that hold it. */
export const rowsWithTerms = (held: FieldCorpus, terms: readonly Term[], rows: ArrayLike<number>): number[][] =>
  rowsHolding(
    held.corpus,
    terms.map((each) => phraseOf(held, each)),
    rows,
  );

/** Those of `rows` in which one text meets the proximity. A row may be given more than once. */
export function rowsWithNear(held: FieldCorpus, near: Near, rows: ArrayLike<number>): number[] {
  const text = { row: -1, start: -1, length: 0 };
  // The terms of one side share a list of their places in the text.
  const sought: { phrase: Phrase; places: Place[] }[] = [];
  const lists: Place[][] = [];
  const compileSide = (side: Query): (() => readonly Place[]) => {
    const operands = flatOperands("or", [side]);
    const places: Place[] = [];
    lists.push(places);
    for (const each of operands) if (each.kind === "term") sought.push({ phrase: phraseOf(held, each), places });
    const inner = operands.filter((each) => each.kind === "near").map(compileNear);
    return inner.length === 0 ? () => places : () => places.concat(...inner.map((find) => find()));
  };
  const compileNear = (query: Near): (() => readonly Place[]) => {
    const [findLeft, findRight] = [compileSide(query.left), compileSide(query.right)];
    return () => {
      const lefts = findLeft();
      const rights = findRight();
      return lefts.length > 0 && rights.length > 0 ? placesNear(query, lefts, rights, text.length) : [];
    };
  };
  const find = compileNear(near);
  const holding: number[] = [];
  const finishText = () => {
    if (find().length > 0) holding.push(text.row);
    for (const places of lists) if (places.length > 0) places.length = 0;
  };
  const phrases = sought.map(({ phrase }) => phrase);
  findPhrases(held.corpus, phrases, rows, (index, row, start, end) => {
    if (start !== text.start) finishText();
    text.row = row;
    text.start = start;
    text.length = end - start;
    sought[index]?.places.push({ from: text.length - (phrases[index]?.words.length ?? 1), to: text.length });
  });
  finishText();
  return holding;
}
