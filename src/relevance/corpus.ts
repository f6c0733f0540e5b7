import { tokenize } from "../text/tokenize.ts";
import type { SourceRecord } from "../works/record.ts";
import { contentWordAt } from "./terms.ts";

/** Ends each text in `Corpus.stream`, so that no phrase spans two. */
export const TEXT_END = -1;

/** The title, abstract and keywords of some records, as numbers. A record's row is its place in the list. */
export interface Corpus {
  readonly size: number;
  /** Unstemmed, with the stop words, and Chinese as pairs of characters. */
  readonly words: readonly string[];
  /** Each row's words in order, title first, as indexes of `words`. */
  readonly stream: Int32Array;
  /** Where each row starts in `stream`, and then where the last one ends. */
  readonly starts: Int32Array;
}

export function readCorpus(records: readonly SourceRecord[]): Corpus {
  const ids = new Map<string, number>();
  const starts = new Int32Array(records.length + 1);
  let stream = new Int32Array(1024);
  let length = 0;
  records.forEach((record, row) => {
    for (const text of [record.title ?? "", record.abstract ?? "", ...(record.keywords ?? [])]) {
      const tokens = tokenize(text);
      if (length + tokens.length >= stream.length) {
        const larger = new Int32Array(2 * (length + tokens.length + 1));
        larger.set(stream);
        stream = larger;
      }
      tokens.forEach((token, index) => {
        const word = contentWordAt(tokens, index) ?? (token < "\u2e80" ? token : "");
        if (!ids.has(word)) ids.set(word, ids.size);
        stream[length++] = ids.get(word) ?? 0;
      });
      stream[length++] = TEXT_END;
    }
    starts[row + 1] = length;
  });
  return { size: records.length, words: [...ids.keys()], stream, starts };
}

export const wordsOf = ({ stream, starts }: Corpus, row: number): Int32Array =>
  stream.subarray(starts[row], starts[row + 1]);
