import type { TypedFastBitSet } from "typedfastbitset";
import type { Query } from "../../query/tree.ts";
import { RecentValues } from "../recent-values.ts";
import { COUNT_BITS, emptySet, holding, MOST_COUNTED, type Postings, signedWordsOf } from "./postings.ts";
import { cacheKey, combined, isBoolean, type Sets } from "./sets.ts";

/** The hits of one search, numbered from 0, so that ranking and recounting them take time by the hit and not by the row. */
export class HitList {
  readonly set: TypedFastBitSet;
  /** The row of each hit, rising. */
  readonly rows: Uint32Array;
  readonly #sets: Sets;
  /** For each word of the set, how many hits come before it. */
  readonly #before: Int32Array;
  readonly #postings = new WeakMap<Postings, Postings>();
  readonly #recent = new RecentValues<TypedFastBitSet>((set) => set.words.byteLength);

  constructor(set: TypedFastBitSet, sets: Sets) {
    this.set = set;
    this.#sets = sets;
    this.rows = new Uint32Array(set.size());
    this.#before = new Int32Array(set.words.length);
    listRows(signedWordsOf(set), this.rows, this.#before);
  }

  /** The postings of the hits alone, each with the number of its hit in place of the row. */
  among(postings: Postings): Postings {
    const known = this.#postings.get(postings);
    if (known) return known;
    const kept = new Uint32Array(Math.min(postings.length, this.rows.length));
    const found = kept.subarray(0, renumber(postings, signedWordsOf(this.set), this.#before, kept));
    this.#postings.set(postings, found);
    return found;
  }

  /** The numbers of the hits that this query finds too. */
  matching(query: Query): TypedFastBitSet {
    return this.#recent.get(cacheKey(query), () => {
      if (isBoolean(query)) return combined(query, (child) => this.matching(child));
      const hits = emptySet(this.rows.length);
      if (query.kind === "term") return holding(this.among(this.#sets.postingsOf(query)), hits);
      const found = this.#sets.matching(query);
      for (const [hit, row] of this.rows.entries()) if (found.has(row)) hits.add(hit);
      return hits;
    });
  }
}

function listRows(words: Int32Array, rows: Uint32Array, before: Int32Array): void {
  let size = 0;
  for (let index = 0; index < words.length; index++) {
    before[index] = size;
    for (let word = words[index] ?? 0; word !== 0; word &= word - 1) {
      rows[size++] = index * 32 + 31 - Math.clz32(word & -word);
    }
  }
}

function renumber(postings: Postings, hits: Int32Array, before: Int32Array, kept: Postings): number {
  let size = 0;
  for (let index = 0; index < postings.length; index++) {
    const posting = postings[index] ?? 0;
    const row = posting >>> COUNT_BITS;
    // The row's own bit comes to the top, above those of the rows before it.
    const upToRow = (hits[row >>> 5] ?? 0) << ~row;
    if (upToRow >= 0) continue;
    kept[size++] = (((before[row >>> 5] ?? 0) + bitCount(upToRow) - 1) << COUNT_BITS) | (posting & MOST_COUNTED);
  }
  return size;
}

function bitCount(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
