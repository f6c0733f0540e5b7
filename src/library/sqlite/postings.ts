import { addRow, emptySet, hasRow, type RowSet, rowsIn } from "./row-set.ts";

/**
 * The rows that hold a term, rising. An entry is the step from the row before, shifted left over how often the term is
 * in the row. An entry with a count of 0 only moves: by its step times 1,024, or back to row 0 if it has none. Postings
 * start with that return, so they can be joined end to end. They are searched as stored, with nothing to unpack.
 */
export type Postings = Uint16Array;

export const COUNT_BITS = 6;
export const MOST_COUNTED = 0b111111;
const STEP_BITS = 10;
const LONGEST_STEP = 0b1111111111;
/** Keeps a row and a count within 31 bits. */
export const MOST_ROWS = 30_000_000;

/** The row that an entry comes to from the one before. `holding` and `gather` spell it out, which halves their time. */
export function rowAfter(row: number, entry: number): number {
  const next = row + ((entry >> COUNT_BITS) << ((entry & MOST_COUNTED) === 0 ? STEP_BITS : 0));
  return entry === 0 ? 0 : next;
}

export class PostingsWriter {
  #entries = new Uint16Array(32);
  #size = 1;
  #row = 0;

  /** Rows must not fall. The counts of one row add up. */
  add(row: number, count: number): void {
    let step = row - this.#row;
    this.#row = row;
    if (step === 0 && this.#size > 1) {
      const entry = this.#entries[this.#size - 1] ?? 0;
      this.#entries[this.#size - 1] = entry + Math.min(count, MOST_COUNTED - (entry & MOST_COUNTED));
      return;
    }
    while (step > LONGEST_STEP) {
      const strides = Math.min(step >> STEP_BITS, LONGEST_STEP);
      this.#push(strides << COUNT_BITS);
      step -= strides << STEP_BITS;
    }
    this.#push((step << COUNT_BITS) | count);
  }

  finish(): Postings {
    return this.#entries.slice(0, this.#size > 1 ? this.#size : 0);
  }

  #push(entry: number): void {
    if (this.#size === this.#entries.length) {
      const full = this.#entries;
      this.#entries = new Uint16Array(4 * full.length);
      this.#entries.set(full);
    }
    this.#entries[this.#size++] = entry;
  }
}

/** Those of the rows in the set. */
export function within(postings: Postings, set: RowSet): Postings {
  const kept = new PostingsWriter();
  for (let index = 0, row = 0; index < postings.length; index++) {
    const entry = postings[index] ?? 0;
    row = rowAfter(row, entry);
    if ((entry & MOST_COUNTED) !== 0 && hasRow(set, row)) kept.add(row, entry & MOST_COUNTED);
  }
  return kept.finish();
}

/** Adds the rows of the postings to the set. */
export function holding(postings: Postings, set: RowSet): RowSet {
  for (let index = 0, row = 0; index < postings.length; index++) {
    const entry = postings[index] ?? 0;
    const moved = entry === 0 ? 0 : row + (entry << 4);
    row = (entry & 63) === 0 ? moved : row + (entry >> 6);
    if ((entry & 63) !== 0) set[row >> 5] = (set[row >> 5] ?? 0) | (1 << row);
  }
  return set;
}

/** Puts the uses in the set's rows into `found`, each as its row shifted left over its count. Fills in the `sizes`. */
export function gather(
  postings: Postings,
  set: RowSet,
  found: Int32Array,
  sizes: { found: number; all: number },
): void {
  let size = 0;
  let all = 0;
  for (let index = 0, row = 0; index < postings.length; index++) {
    const entry = postings[index] ?? 0;
    const moved = entry === 0 ? 0 : row + (entry << 4);
    if ((entry & 63) === 0) {
      row = moved;
      continue;
    }
    all++;
    row += entry >> 6;
    if (((set[row >> 5] ?? 0) >> row) & 1) found[size++] = (row << 6) | (entry & 63);
  }
  sizes.found = size;
  sizes.all = all;
}

/** Sums uses by row, in any order. */
export class Tally {
  readonly #counts: Uint8Array;
  readonly #counted: RowSet;

  constructor(rowCount: number) {
    this.#counts = new Uint8Array(rowCount);
    this.#counted = emptySet(rowCount);
  }

  add(row: number, count: number): void {
    this.#counts[row] = Math.min(MOST_COUNTED, (this.#counts[row] ?? 0) + count);
    addRow(this.#counted, row);
  }

  addAll(postings: Postings): void {
    for (let index = 0, row = 0; index < postings.length; index++) {
      const entry = postings[index] ?? 0;
      row = rowAfter(row, entry);
      if ((entry & MOST_COUNTED) !== 0) this.add(row, entry & MOST_COUNTED);
    }
  }

  /** Leaves the tally empty. */
  take(): Postings {
    const sums = new PostingsWriter();
    const rows = rowsIn(this.#counted);
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index] ?? 0;
      sums.add(row, this.#counts[row] ?? 0);
      this.#counts[row] = 0;
    }
    this.#counted.fill(0);
    return sums.finish();
  }
}
