import type { TypedFastBitSet } from "typedfastbitset";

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
