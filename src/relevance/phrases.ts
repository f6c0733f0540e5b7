import { type Corpus, TEXT_END } from "./corpus.ts";

/** The texts of a row, as bits. */
export const IN = { title: 1, abstract: 2, keywords: 4, any: 7 };

/** One or more words in a row, each with its alternatives, as indexes of a corpus's words. */
export interface Phrase {
  readonly words: readonly (readonly number[])[];
  /** Bits of `IN`. */
  readonly texts: number;
}

/** All zeros between searches. Many searches are of a few rows, and would spend their time making these. */
const spareHeads = new WeakMap<Corpus, Record<"inTitles" | "elsewhere", Int32Array>>();

function headsFor(corpus: Corpus) {
  const { size } = corpus.vocabulary;
  const spare = spareHeads.get(corpus);
  if (spare?.inTitles.length === size) return spare;
  const heads = { inTitles: new Int32Array(size), elsewhere: new Int32Array(size) };
  spareHeads.set(corpus, heads);
  return heads;
}

/**
 * Finds any number of phrases in one pass over some rows. `found` gets a phrase's index, the row, and two places in
 * the stream: where the text starts, and where the match ends (exclusive).
 */
export function findPhrases(
  corpus: Corpus,
  phrases: readonly Phrase[],
  rows: ArrayLike<number>,
  found: (phrase: number, row: number, textStart: number, end: number) => void,
): void {
  // Each word heads two lists of the phrases that end with it, for titles and for other texts. Link 0 ends a list.
  const { inTitles, elsewhere } = headsFor(corpus);
  const [linked, next] = [[0], [0]];
  const link = (heads: Int32Array, phrase: number) => {
    for (const word of phrases[phrase]?.words.at(-1) ?? []) {
      next.push(heads[word] ?? 0);
      heads[word] = linked.push(phrase) - 1;
    }
  };
  for (const [phrase, { texts }] of phrases.entries()) {
    if (texts & IN.title) link(inTitles, phrase);
    if (texts & ~IN.title) link(elsewhere, phrase);
  }
  const befores = phrases.map(({ words }) =>
    words
      .slice(0, -1)
      .map((each) => new Set(each))
      .reverse(),
  );
  const texts = Uint8Array.from(phrases, (phrase) => phrase.texts);
  const { stream, starts } = corpus;
  const endsAt = (phrase: number, at: number) => {
    const before = befores[phrase] ?? [];
    for (let back = 0; back < before.length; back++) {
      if (!before[back]?.has(stream[at - back - 1] ?? TEXT_END)) return false;
    }
    return true;
  };
  /** Returns where the next text starts. */
  const readText = (row: number, start: number, text: number, heads: Int32Array): number => {
    let at = start;
    for (let word = stream[at] ?? -1; word >= 0; word = stream[++at] ?? -1) {
      for (let each = heads[word] ?? 0; each !== 0; each = next[each] ?? 0) {
        const phrase = linked[each] ?? 0;
        if ((texts[phrase] ?? 0) & text && endsAt(phrase, at)) found(phrase, row, start, at + 1);
      }
    }
    return at + 1;
  };
  const isTitlesOnly = texts.every((each) => each === IN.title);
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index] ?? 0;
    let at = readText(row, starts[row] ?? 0, IN.title, inTitles);
    if (isTitlesOnly) continue;
    at = readText(row, at, IN.abstract, elsewhere);
    for (const end = starts[row + 1] ?? 0; at < end;) at = readText(row, at, IN.keywords, elsewhere);
  }
  for (const { words } of phrases) for (const word of words.at(-1) ?? []) inTitles[word] = elsewhere[word] = 0;
}

/** For each phrase, those of `rows` that hold it. */
export function rowsHolding(corpus: Corpus, phrases: readonly Phrase[], rows: ArrayLike<number>): number[][] {
  const holding = phrases.map((): number[] => []);
  const lastRows = new Int32Array(phrases.length).fill(-1);
  findPhrases(corpus, phrases, rows, (phrase, row) => {
    if (lastRows[phrase] === row) return;
    lastRows[phrase] = row;
    holding[phrase]?.push(row);
  });
  return holding;
}
