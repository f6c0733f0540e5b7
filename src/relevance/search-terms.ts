import { type Corpus, TEXT_END } from "./corpus.ts";
import { IN, rowsHolding } from "./phrases.ts";
import type { TermMatrix } from "./term-matrix.ts";
import { isFiller, mayBeUnspaced } from "./terms.ts";
import { NO_WORD } from "./vocabulary.ts";

/** A word, a truncation or a two-word phrase that a clause may use. It matches just what the query term does. */
export interface SearchTerm {
  readonly text: string;
  /** The words of the corpus that match it, or the end of it if it is a phrase. */
  readonly words: readonly number[];
  /** The first word of a phrase, or `TEXT_END` for a term of one word. */
  readonly first: number;
  readonly titleOnly: boolean;
  /** The matrix columns of its words. */
  readonly columns: readonly number[];
}

/** PubMed truncates nothing shorter. */
const SHORTEST_TRUNCATION = 4;

/** Gives the term to search for a word of the corpus, or nothing for a stop word, a number or a single character. */
export type TermFinder = (word: number) => SearchTerm | undefined;

/** All forms of a stem get one truncated term, unless they share too little. */
export function termFinderOf({ corpus: { vocabulary }, columnOfWord, labels }: TermMatrix): TermFinder {
  // The words of each column, as a list: its last word, and the one before each.
  const [last, before] = [new Int32Array(labels.length).fill(NO_WORD), new Int32Array(columnOfWord.length)];
  for (let word = 0; word < columnOfWord.length; word++) {
    const column = columnOfWord[word] ?? -1;
    if (column < 0) continue;
    before[word] = last[column] ?? NO_WORD;
    last[column] = word;
  }
  const byWord: (SearchTerm | null | undefined)[] = new Array(columnOfWord.length);
  const byStart = new Map<string, SearchTerm>();
  const nameForms = (column: number): void => {
    const forms: { word: number; text: string }[] = [];
    let start = labels[column] ?? "";
    for (let word = last[column] ?? NO_WORD; word !== NO_WORD; word = before[word] ?? NO_WORD) {
      const text = vocabulary.wordAt(word);
      forms.push({ word, text });
      while (!text.startsWith(start)) start = start.slice(0, -1);
    }
    const termOf = (text: string, words: number[]) => ({
      text,
      words,
      first: TEXT_END,
      titleOnly: false,
      columns: [column],
    });
    const truncates = forms.length > 1 && start.length >= SHORTEST_TRUNCATION;
    if (truncates && !byStart.has(start)) byStart.set(start, termOf(`${start}*`, vocabulary.startingWith(start)));
    for (const { word, text } of forms) {
      if (truncates) byWord[word] = byStart.get(start);
      else byWord[word] = /^.$/u.test(text) ? null : termOf(text, [word]);
    }
  };
  return (word) => {
    const column = columnOfWord[word] ?? -1;
    if (column < 0) return undefined;
    if (byWord[word] === undefined) nameForms(column);
    return byWord[word] ?? undefined;
  };
}

/** The words, other than filler, and the phrases in the titles of some rows, each with how often it stands there. */
export function titleTermsOf(
  { corpus, columnOfWord }: TermMatrix,
  termOf: TermFinder,
  rows: readonly number[],
): Map<SearchTerm, number> {
  const { stream, starts, vocabulary } = corpus;
  const uses = new Map<number, { text: string; isSubject: boolean; phrases: Map<SearchTerm, SearchTerm> }>();
  const counts = new Map<SearchTerm, number>();
  const count = (term: SearchTerm) => counts.set(term, (counts.get(term) ?? 0) + 1);
  const firstUse = (word: number) => {
    const text = vocabulary.wordAt(word);
    const use = { text, isSubject: !isFiller(text), phrases: new Map<SearchTerm, SearchTerm>() };
    uses.set(word, use);
    return use;
  };
  for (const row of rows) {
    for (let at = starts[row] ?? 0, first = TEXT_END; stream[at] !== TEXT_END; at++) {
      const word = stream[at] ?? TEXT_END;
      const term = termOf(word);
      const before = uses.get(first);
      if (term && (uses.get(word) ?? firstUse(word)).isSubject) count(term);
      if (term && before?.isSubject && !mayBeUnspaced(before.text)) {
        const phrase = before.phrases.get(term) ?? {
          text: `${before.text} ${term.text}`,
          words: term.words,
          first,
          titleOnly: false,
          columns: [columnOfWord[first] ?? 0, ...term.columns],
        };
        before.phrases.set(term, phrase);
        count(phrase);
      }
      first = word;
    }
  }
  return counts;
}

/** For each term, the rows among `rows` that it matches. */
export function matchTerms(corpus: Corpus, terms: readonly SearchTerm[], rows: ArrayLike<number>): number[][] {
  const phrases = terms.map(({ words, first, titleOnly }) => ({
    words: first === TEXT_END ? [words] : [[first], words],
    texts: titleOnly ? IN.title : IN.any,
  }));
  return rowsHolding(corpus, phrases, rows);
}
