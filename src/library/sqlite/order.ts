import type { TypedFastBitSet } from "typedfastbitset";
import { COUNT_BITS, MOST_COUNTED, type Postings, signedWordsOf } from "./postings.ts";

const K1 = 1.2;
const B = 0.75;

/** Scores rows by BM25, as Lucene defines it, with a record's length in characters. */
export class Scorer {
  readonly #lengths: Uint32Array;
  readonly #records: number;
  readonly #meanLength: number;

  constructor(lengths: Uint32Array, records: number) {
    let total = 0;
    for (let row = 0; row < lengths.length; row++) total += lengths[row] ?? 0;
    this.#lengths = lengths;
    this.#records = records;
    this.#meanLength = total / records;
  }

  /** By row, for the `hits` only. */
  scores(terms: Postings[], hits: TypedFastBitSet): Float32Array {
    const scores = new Float32Array(this.#lengths.length);
    for (const postings of terms) this.#add(postings, signedWordsOf(hits), scores);
    return scores;
  }

  #add(postings: Postings, hits: Int32Array, scores: Float32Array): void {
    const lengths = this.#lengths;
    const perCharacter = (K1 * B) / this.#meanLength;
    const rarity = Math.log(1 + (this.#records - postings.length + 0.5) / (postings.length + 0.5));
    for (let index = 0; index < postings.length; index++) {
      const posting = postings[index] ?? 0;
      const row = posting >>> COUNT_BITS;
      if (((hits[row >>> 5] ?? 0) & (1 << row)) === 0) continue;
      const count = posting & MOST_COUNTED;
      scores[row] = (scores[row] ?? 0) + (rarity * count) / (count + K1 * (1 - B) + perCharacter * (lengths[row] ?? 0));
    }
  }
}

/** The first `size` of `rows`, which must be rising: highest score first, and equal scores as they were added. */
export function best(rows: Uint32Array, scores: Float32Array, size: number): number[] {
  let kept: number[] = [];
  let floor = -Infinity;
  const trimmed = () => kept.sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0) || a - b).slice(0, size);
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index] ?? 0;
    if ((scores[row] ?? 0) <= floor) continue;
    if (kept.push(row) < 4 * size) continue;
    kept = trimmed();
    floor = scores[kept.at(-1) ?? 0] ?? 0;
  }
  return trimmed();
}

/** Scores that put the rows in a random order, the same for the same seed. */
export function randomScores(rows: Uint32Array, rowCount: number, seed: number): Float32Array {
  const scores = new Float32Array(rowCount);
  const salt = scramble(seed);
  for (const row of rows) scores[row] = scramble(scramble(row) ^ salt);
  return scores;
}

/** The final mix of MurmurHash3. */
function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}
