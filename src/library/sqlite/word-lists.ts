import { DEFAULT_FIELDS, type Field } from "../../query/tree.ts";
import { bytesOf, type Database, numbersIn } from "./database.ts";
import { COUNT_BITS, MOST_COUNTED, type Postings, signedWordsOf } from "./postings.ts";
import type { Rows } from "./rows.ts";
import { readColumn } from "./schema.ts";

// FTS5 gives a word's uses one by one, so an import also writes each frequent word's rows as a list that is one read.
// An entry has the low 16 bits of a row, and above them the uses in its abstract (6 bits), title (4) and keywords (5).
// An entry with no uses has the high bits of the rows that follow. A list starts with one, so lists join end to end.
const COUNTERS = [
  { shift: 16, most: 63 },
  { shift: 22, most: 15 },
  { shift: 26, most: 31 },
];
const ROW_AND_COUNTER =
  "doc * 4 + CASE col WHEN 'abstract' THEN 0 WHEN 'title' THEN 1 WHEN 'keywords' THEN 2 ELSE 3 END";

/** A word in fewer records is read from FTS5 about as soon as from a list. */
export const FEWEST_LISTED = 200;

export const NO_WORD_LISTS = `
  DROP TABLE IF EXISTS word_lists;
  CREATE TABLE word_lists (word TEXT NOT NULL, part INTEGER NOT NULL, list BLOB NOT NULL, UNIQUE (word, part))`;

/** Whether the library has lists, and they account for every row. */
export const hasWordLists = (database: Database, rowCount: number): boolean =>
  readColumn(database, "listedRows")[0] === rowCount;

/** Adds a word's uses in the FTS5 table `texts`, where at most `records` rows have it, to one part of its list. */
export function extendList(database: Database, word: string, part: number, texts: string, records: number): void {
  const list = new Uint32Array(2 * records);
  let size = 0;
  let last = -1;
  database.eachNumber(ROW_AND_COUNTER, `FROM ${texts}_uses WHERE term = ?`, [word], (use) => {
    const row = use >> 2;
    if (row !== last) {
      if (row >> 16 !== last >> 16) list[size++] = row >> 16;
      list[size++] = row & 0xffff;
      last = row;
    }
    const entry = list[size - 1] ?? 0;
    const counter = (use & 3) < COUNTERS.length && COUNTERS[use & 3];
    if (counter && ((entry >> counter.shift) & counter.most) < counter.most)
      list[size - 1] = entry + (1 << counter.shift);
  });
  database.run(
    "INSERT INTO word_lists VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET list = CAST(list || excluded.list AS BLOB)",
    word,
    part,
    bytesOf(list.subarray(0, size)),
  );
}

/** Reads the lists of one generation of a library. */
export class WordLists {
  readonly #database: Database;
  readonly #exist: boolean;
  /** As the words of a set. Replaced rows stay in the lists until those are written anew. */
  readonly #replaced: Int32Array;

  constructor(rows: Rows) {
    this.#database = rows.database;
    this.#exist = hasWordLists(rows.database, rows.count);
    const replaced = rows.none();
    for (const row of readColumn(rows.database, "replacedRows")) replaced.add(row);
    this.#replaced = signedWordsOf(replaced);
  }

  /** Undefined unless the word has a list, and lists tell of all these fields. */
  postings(word: string, fields: readonly Field[]): Postings | undefined {
    if (!this.#exist || !fields.every((field) => DEFAULT_FIELDS.includes(field))) return undefined;
    const parts = this.#database.all<{ list: Uint8Array }>("SELECT list FROM word_lists WHERE word = ?", word);
    const bytes = parts.length > 1 ? Buffer.concat(parts.map(({ list }) => list)) : parts[0]?.list;
    if (!bytes) return undefined;
    const weight = (field: Field) => (fields.includes(field) ? 1 : 0);
    const list = numbersIn(bytes);
    return list.subarray(0, decode(list, this.#replaced, weight("abstract"), 2 * weight("title"), weight("keywords")));
  }
}

/** Overwrites the start of a list with its postings, under these weights of the fields. Returns how many there are. */
function decode(list: Uint32Array, replaced: Int32Array, abstract: number, title: number, keywords: number): number {
  let size = 0;
  let high = 0;
  for (let index = 0; index < list.length; index++) {
    const entry = list[index] ?? 0;
    if (entry <= 0xffff) high = entry << 16;
    const row = high | (entry & 0xffff);
    const count = ((entry >> 16) & 63) * abstract + ((entry >> 22) & 15) * title + (entry >> 26) * keywords;
    if (count === 0 || ((replaced[row >> 5] ?? 0) & (1 << row)) !== 0) continue;
    list[size++] = (row << COUNT_BITS) | Math.min(count, MOST_COUNTED);
  }
  return size;
}
