/** The rows that hold a term, in no order: each number is a row shifted left, over how often the term is in it. */
export type Postings = Uint32Array;

export const COUNT_BITS = 6;
export const MOST_COUNTED = 2 ** COUNT_BITS - 1;

export const posting = (row: number, count: number): number => ((row << COUNT_BITS) | count) >>> 0;
