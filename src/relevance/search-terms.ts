import { isUnspaced } from "../text/tokenize.ts";
import { type Corpus, TEXT_END } from "./corpus.ts";
import { IN, rowsHolding } from "./phrases.ts";
import type { TermMatrix } from "./term-matrix.ts";
import { isFiller } from "./terms.ts";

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
export function termFinderOf({ corpus, columnOfWord, labels }: TermMatrix): TermFinder {
  const sharedStarts = [...labels];
  const formCounts = new Int32Array(labels.length);
  for (let word = 0; word < columnOfWord.length; word++) {
    const column = columnOfWord[word] ?? -1;
    if (column < 0) continue;
    const text = corpus.words[word] ?? "";
    let start = sharedStarts[column] ?? "";
    while (start !== text && !text.startsWith(start)) start = start.slice(0, -1);
    sharedStarts[column] = start;
    formCounts[column] = (formCounts[column] ?? 0) + 1;
  }
  const byText = new Map<string, SearchTerm>();
  const termFor = (word: number, column: number): SearchTerm | undefined => {
    const whole = corpus.words[word] ?? "";
    if (/^.$/u.test(whole)) return undefined;
    const start = sharedStarts[column] ?? "";
    const truncates = formCounts[column] !== 1 && start.length >= SHORTEST_TRUNCATION;
    const text = truncates ? `${start}*` : whole;
    const term = byText.get(text) ?? {
      text,
      words: truncates ? corpus.vocabulary.startingWith(start) : [word],
      first: TEXT_END,
      titleOnly: false,
      columns: [column],
    };
    byText.set(text, term);
    return term;
  };
  const byWord = new Map<number, SearchTerm | undefined>();
  return (word) => {
    const column = columnOfWord[word] ?? -1;
    if (column < 0) return undefined;
    if (!byWord.has(word)) byWord.set(word, termFor(word, column));
    return byWord.get(word);
  };
}

/** The words, other than filler, and the phrases in the titles of some rows, each with how often it stands there. */
export function titleTermsOf(
  { corpus, columnOfWord }: TermMatrix,
  termOf: TermFinder,
  rows: readonly number[],
): Map<SearchTerm, number> {
  const phrases = new Map<string, SearchTerm>();
  const counts = new Map<SearchTerm, number>();
  const count = (term: SearchTerm) => counts.set(term, (counts.get(term) ?? 0) + 1);
  for (const row of rows) {
    const words = corpus.wordsOf(row);
    words.subarray(0, words.indexOf(TEXT_END)).forEach((word, index) => {
      const term = termOf(word);
      if (!term) return;
      if (!isFiller(corpus.words[word] ?? "")) count(term);
      const first = words[index - 1] ?? TEXT_END;
      const firstText = corpus.words[first] ?? "";
      if (!termOf(first) || isUnspaced(firstText) || isFiller(firstText)) return;
      const text = `${firstText} ${term.text}`;
      const phrase = phrases.get(text) ?? {
        ...term,
        text,
        first,
        columns: [columnOfWord[first] ?? 0, ...term.columns],
      };
      phrases.set(text, phrase);
      count(phrase);
    });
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
