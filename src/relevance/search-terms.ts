import { isAscii, isUnspaced } from "../text/tokenize.ts";
import { type Corpus, TEXT_END, wordsOf } from "./corpus.ts";
import type { TermMatrix } from "./term-matrix.ts";

/** A word, a truncation or a two-word phrase that a clause may use. It matches just what the query term does. */
export interface SearchTerm {
  readonly text: string;
  /** The words of the corpus that match it, or the end of it if it is a phrase. */
  readonly words: readonly number[];
  /** The first word of a phrase. */
  readonly first?: number;
  readonly titleOnly: boolean;
  /** The matrix columns of its words. */
  readonly columns: readonly number[];
}

/** PubMed truncates nothing shorter. */
const SHORTEST_TRUNCATION = 4;

function sharedStart(words: readonly string[]): string {
  let start = words[0] ?? "";
  for (const word of words) while (!word.startsWith(start)) start = start.slice(0, -1);
  return start;
}

/** The term to search for each word: one truncation for all forms of a stem, or the word where they share too little. */
export function termsByWord({ corpus, columnOfWord }: TermMatrix): Map<number, SearchTerm> {
  const sorted = corpus.words.map((text, word) => ({ text, word })).sort((a, b) => (a.text < b.text ? -1 : 1));
  const formsByColumn = new Map<number, { text: string; word: number; place: number }[]>();
  sorted.forEach(({ text, word }, place) => {
    const column = columnOfWord[word] ?? -1;
    if (column < 0 || [...text].length < 2) return;
    const forms = formsByColumn.get(column) ?? [];
    forms.push({ text, word, place });
    formsByColumn.set(column, forms);
  });
  const terms = new Map<number, SearchTerm>();
  for (const [column, forms] of formsByColumn) {
    const termFor = (text: string, words: number[]) => ({ text, words, titleOnly: false, columns: [column] });
    const start = sharedStart(forms.map((form) => form.text));
    let truncated: SearchTerm | undefined;
    if (forms.length > 1 && start.length >= SHORTEST_TRUNCATION && isAscii(start)) {
      let from = forms[0]?.place ?? 0;
      let to = from;
      while (sorted[from - 1]?.text.startsWith(start)) from--;
      while (sorted[to]?.text.startsWith(start)) to++;
      const words = sorted.slice(from, to).map(({ word }) => word);
      truncated = termFor(`${start}*`, words);
    }
    for (const { text, word } of forms) terms.set(word, truncated ?? termFor(text, [word]));
  }
  return terms;
}

/** The words and phrases in the titles of some rows, each with how often it stands there. */
export function titleTermsOf(
  { corpus, columnOfWord }: TermMatrix,
  terms: ReadonlyMap<number, SearchTerm>,
  rows: readonly number[],
): Map<SearchTerm, number> {
  const phrases = new Map<string, SearchTerm>();
  const counts = new Map<SearchTerm, number>();
  const count = (term: SearchTerm) => counts.set(term, (counts.get(term) ?? 0) + 1);
  for (const row of rows) {
    const words = wordsOf(corpus, row);
    words.subarray(0, words.indexOf(TEXT_END)).forEach((word, index) => {
      const term = terms.get(word);
      if (!term) return;
      count(term);
      const first = words[index - 1] ?? TEXT_END;
      const firstText = corpus.words[first] ?? "";
      if (!terms.has(first) || isUnspaced(firstText)) return;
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
export function matchTerms(corpus: Corpus, terms: readonly SearchTerm[], rows: readonly number[]): number[][] {
  const searches = terms.map(({ words, first = TEXT_END, titleOnly }) => {
    const found: number[] = [];
    return { words, first, titleOnly, found, lastRow: -1 };
  });
  const searchesByWord = corpus.words.map((): typeof searches | undefined => undefined);
  for (const search of searches) {
    for (const word of search.words) searchesByWord[word] = [...(searchesByWord[word] ?? []), search];
  }
  const { stream, starts } = corpus;
  for (const row of rows) {
    let inTitle = true;
    for (let at = starts[row] ?? 0, end = starts[row + 1] ?? 0, previous = TEXT_END; at < end; at++) {
      const word = stream[at] ?? TEXT_END;
      if (word === TEXT_END) inTitle = false;
      const candidates = word === TEXT_END ? undefined : searchesByWord[word];
      if (candidates) {
        for (const search of candidates) {
          if (search.lastRow === row || (search.first !== TEXT_END && search.first !== previous)) continue;
          if (search.titleOnly && !inTitle) continue;
          search.lastRow = row;
          search.found.push(row);
        }
      }
      previous = word;
    }
  }
  return searches.map(({ found }) => found);
}
