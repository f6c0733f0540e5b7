import { isAscii } from "../text/tokenize.ts";
import { TEXT_END, wordsOf } from "./corpus.ts";
import type { TermMatrix } from "./term-matrix.ts";

/** A term that a clause may use, and the words of the corpus that it matches. */
export interface SearchTerm {
  readonly text: string;
  readonly words: readonly number[];
  /** The matrix column that it was made from. */
  readonly column: number;
}

/** PubMed truncates nothing shorter. */
const SHORTEST_TRUNCATION = 4;

function sharedStart(words: readonly string[]): string {
  let start = words[0] ?? "";
  for (const word of words) while (!word.startsWith(start)) start = start.slice(0, -1);
  return start;
}

/** One truncated term for the forms of each stem, or the forms themselves where they share too little. */
export function searchTermsOf({ corpus, columnOfWord }: TermMatrix): SearchTerm[] {
  const sorted = corpus.words.map((text, word) => ({ text, word })).sort((a, b) => (a.text < b.text ? -1 : 1));
  const formsByColumn = new Map<number, { text: string; word: number; place: number }[]>();
  sorted.forEach(({ text, word }, place) => {
    const column = columnOfWord[word] ?? -1;
    if (column < 0 || text.length < 2) return;
    const forms = formsByColumn.get(column) ?? [];
    forms.push({ text, word, place });
    formsByColumn.set(column, forms);
  });
  return [...formsByColumn].flatMap(([column, forms]) => {
    const start = sharedStart(forms.map((form) => form.text));
    if (forms.length === 1 || start.length < SHORTEST_TRUNCATION || !isAscii(start)) {
      return forms.map(({ text, word }) => ({ text, words: [word], column }));
    }
    let from = forms[0]?.place ?? 0;
    let to = from;
    while (sorted[from - 1]?.text.startsWith(start)) from--;
    while (sorted[to]?.text.startsWith(start)) to++;
    return [{ text: `${start}*`, words: sorted.slice(from, to).map(({ word }) => word), column }];
  });
}

/** For each term, the indexes of the `rows` that it matches, anywhere and in the title. */
export function postingsOf(
  { corpus }: TermMatrix,
  terms: readonly SearchTerm[],
  rows: readonly number[],
): { anywhere: number[]; title: number[] }[] {
  const postings = terms.map(() => ({ anywhere: [] as number[], title: [] as number[] }));
  const postingsByWord = corpus.words.map((): typeof postings => []);
  postings.forEach((posting, index) => {
    for (const word of terms[index]?.words ?? []) postingsByWord[word]?.push(posting);
  });
  rows.forEach((row, index) => {
    let inTitle = true;
    for (const word of wordsOf(corpus, row)) {
      if (word === TEXT_END) inTitle = false;
      else {
        for (const { anywhere, title } of postingsByWord[word] ?? []) {
          if (anywhere[anywhere.length - 1] === index) continue;
          anywhere.push(index);
          if (inTitle) title.push(index);
        }
      }
    }
  });
  return postings;
}
