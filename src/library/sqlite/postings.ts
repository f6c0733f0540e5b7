import { TypedFastBitSet } from "typedfastbitset";

/** The rows that hold a term, in no order: each number is a row shifted left, over how often the term is in it. */
export type Postings = Uint32Array;

export const COUNT_BITS = 6;
/** Keeps a posting within 31 bits. */
export const MOST_ROWS = 30_000_000;
export const MOST_COUNTED = 2 ** COUNT_BITS - 1;

/** A set's own memory, for tight loops. Read as unsigned, a word with its top bit set is boxed, which is far slower. */
export const signedWordsOf = ({ words }: TypedFastBitSet): Int32Array =>
  new Int32Array(words.buffer, words.byteOffset, words.length);

export const posting = (row: number, count: number): number => (row << COUNT_BITS) | count;

/** With room for the numbers up to `most`. */
export const emptySet = (most: number): TypedFastBitSet => TypedFastBitSet.fromWords(new Uint32Array((most >>> 5) + 1));

/** Adds the rows of the postings to the set. */
export function holding(postings: Postings, set: TypedFastBitSet): TypedFastBitSet {
  addRows(postings, signedWordsOf(set));
  return set;
}

function addRows(postings: Postings, words: Int32Array): void {
  for (let index = 0; index < postings.length; index++) {
    const row = (postings[index] ?? 0) >>> COUNT_BITS;
    words[row >>> 5] = (words[row >>> 5] ?? 0) | (1 << row);
  }
}
