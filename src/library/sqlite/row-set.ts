/**
 * A set of rows, one bit each. Sets that meet have the same length. The words are signed and the loops plain, unlike
 * those of the bit set packages, because a command's work is over before V8 has made anything else fast.
 */
export type RowSet = Int32Array;

/** With room for the numbers up to `most`. */
export const emptySet = (most: number): RowSet => new Int32Array((most >> 5) + 1);

export const setIn = (bytes: Uint8Array): RowSet =>
  new Int32Array(bytes.buffer, bytes.byteOffset, bytes.byteLength / 4);

export const hasRow = (set: RowSet, row: number): boolean => (((set[row >> 5] ?? 0) >> row) & 1) === 1;

export function addRow(set: RowSet, row: number): void {
  set[row >> 5] = (set[row >> 5] ?? 0) | (1 << row);
}

/** Each changes its first set, and returns it. */
export const SET_OPERATIONS = {
  and(set: RowSet, other: RowSet): RowSet {
    for (let index = 0; index < set.length; index++) set[index] = (set[index] ?? 0) & (other[index] ?? 0);
    return set;
  },
  or(set: RowSet, other: RowSet): RowSet {
    for (let index = 0; index < set.length; index++) set[index] = (set[index] ?? 0) | (other[index] ?? 0);
    return set;
  },
  not(set: RowSet, other: RowSet): RowSet {
    for (let index = 0; index < set.length; index++) set[index] = (set[index] ?? 0) & ~(other[index] ?? 0);
    return set;
  },
};

export const intersection = (a: RowSet, b: RowSet): RowSet => SET_OPERATIONS.and(a.slice(), b);

export function bitCount(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export function sizeOf(set: RowSet): number {
  let size = 0;
  for (let index = 0; index < set.length; index++) if (set[index] !== 0) size += bitCount(set[index] ?? 0);
  return size;
}

/** Rising. */
export function rowsIn(set: RowSet): Uint32Array {
  const rows = new Uint32Array(sizeOf(set));
  for (let index = 0, size = 0; index < set.length; index++) {
    for (let word = set[index] ?? 0; word !== 0; word &= word - 1) {
      rows[size++] = index * 32 + 31 - Math.clz32(word & -word);
    }
  }
  return rows;
}
