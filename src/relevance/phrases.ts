import { type Corpus, TEXT_END } from "./corpus.ts";

/** The texts of a row, as bits. */
export const IN = { title: 1, abstract: 2, keywords: 4, any: 7 };

/** One or more words in a row, each with its alternatives, as indexes of a corpus's words. */
export interface Phrase {
  readonly words: readonly (readonly number[])[];
  /** Bits of `IN`. */
  readonly texts: number;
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
  // Each word heads a list of the phrases that end with it. Link 0 ends a list.
  const heads = new Int32Array(corpus.vocabulary.size);
  const [linked, next] = [[0], [0]];
  const befores = phrases.map(({ words }, phrase) => {
    for (const word of words.at(-1) ?? []) {
      next.push(heads[word] ?? 0);
      heads[word] = linked.push(phrase) - 1;
    }
    return words
      .slice(0, -1)
      .map((each) => new Set(each))
      .reverse();
  });
  const reach = phrases.every((phrase) => phrase.texts === IN.title) ? IN.title : IN.any;
  const texts = Uint8Array.from(phrases, (phrase) => phrase.texts);
  const { stream, starts } = corpus;
  const endsAt = (phrase: number, at: number) => {
    const before = befores[phrase] ?? [];
    for (let back = 0; back < before.length; back++) {
      if (!before[back]?.has(stream[at - back - 1] ?? TEXT_END)) return false;
    }
    return true;
  };
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index] ?? 0;
    let text = IN.title;
    let textStart = starts[row] ?? 0;
    for (let at = textStart, end = starts[row + 1] ?? 0; at < end; at++) {
      const word = stream[at] ?? TEXT_END;
      if (word < 0) {
        if (reach === IN.title) break;
        text = text === IN.title ? IN.abstract : IN.keywords;
        textStart = at + 1;
        continue;
      }
      for (let link = heads[word] ?? 0; link !== 0; link = next[link] ?? 0) {
        const phrase = linked[link] ?? 0;
        if ((texts[phrase] ?? 0) & text && endsAt(phrase, at)) found(phrase, row, textStart, at + 1);
      }
    }
  }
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
