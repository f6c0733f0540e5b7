import type { Query } from "../../query/tree.ts";
import { RecentValues } from "../recent-values.ts";
import { COUNT_BITS, gather, MOST_COUNTED, type Postings } from "./postings.ts";
import { addRow, bitCount, emptySet, hasRow, type RowSet, rowsIn } from "./row-set.ts";
import { cacheKey, combined, isBoolean, type Sets } from "./sets.ts";

/** Where a term is used. */
interface Uses {
  /** Each is the number of a hit, shifted left over how often the term is in it. */
  inHits: Int32Array;
  /** In the whole library. */
  records: number;
}

/** The hits of one search, numbered from 0, so that ranking and recounting them take time by the hit and not by the row. */
export class HitList {
  readonly set: RowSet;
  /** The row of each hit, rising. */
  readonly rows: Uint32Array;
  readonly #sets: Sets;
  /** For each word of the set, how many hits come before it. */
  readonly #before: Int32Array;
  readonly #scratch: Int32Array;
  readonly #postings = new WeakMap<Postings, Uses>();
  readonly #recent = new RecentValues<RowSet>((set) => set.byteLength);

  constructor(set: RowSet, sets: Sets) {
    this.set = set;
    this.#sets = sets;
    this.rows = rowsIn(set);
    this.#before = sizesBefore(set);
    this.#scratch = new Int32Array(this.rows.length);
  }

  usesOf(postings: Postings): Uses {
    const known = this.#postings.get(postings);
    if (known) return known;
    const sizes = { found: 0, all: 0 };
    gather(postings, this.set, this.#scratch, sizes);
    const uses = { inHits: this.#scratch.slice(0, sizes.found), records: sizes.all - this.#sets.replacedIn(postings) };
    renumber(uses.inHits, this.set, this.#before);
    this.#postings.set(postings, uses);
    return uses;
  }

  /** The numbers of the hits that this query finds too. */
  matching(query: Query): RowSet {
    return this.#recent.get(cacheKey(query), () => {
      if (isBoolean(query)) return combined(query, (child) => this.matching(child));
      const hits = emptySet(this.rows.length);
      if (query.kind === "term") {
        addHits(this.usesOf(this.#sets.postingsOf(query)).inHits, hits);
        return hits;
      }
      const found = this.#sets.matching(query);
      for (const [hit, row] of this.rows.entries()) if (hasRow(found, row)) addRow(hits, hit);
      return hits;
    });
  }
}

function sizesBefore(set: RowSet): Int32Array {
  const sizes = new Int32Array(set.length);
  for (let index = 1; index < set.length; index++)
    sizes[index] = (sizes[index - 1] ?? 0) + bitCount(set[index - 1] ?? 0);
  return sizes;
}

function renumber(uses: Int32Array, hits: RowSet, before: Int32Array): void {
  for (let index = 0; index < uses.length; index++) {
    const use = uses[index] ?? 0;
    const row = use >> COUNT_BITS;
    // The shift drops the rows after this one.
    const hit = (before[row >> 5] ?? 0) + bitCount((hits[row >> 5] ?? 0) << ~row) - 1;
    uses[index] = (hit << COUNT_BITS) | (use & MOST_COUNTED);
  }
}

function addHits(uses: Int32Array, hits: RowSet): void {
  for (let index = 0; index < uses.length; index++) addRow(hits, (uses[index] ?? 0) >> COUNT_BITS);
}
