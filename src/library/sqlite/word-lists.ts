import { DEFAULT_FIELDS, type Field } from "../../query/tree.ts";
import { bytesOf, type Database, shortNumbersIn } from "./database.ts";
import { type Postings, PostingsWriter } from "./postings.ts";
import type { Rows } from "./rows.ts";
import { readColumn } from "./schema.ts";

// FTS5 gives a word's uses one by one, so an import also stores the postings of each frequent word as lists: one for
// each field of an untagged term, and one for those together.
const TOGETHER = "*";
const ROW_AND_COLUMN = "doc * 4 + CASE col WHEN 'abstract' THEN 0 WHEN 'keywords' THEN 1 ELSE 2 END";

/** A word in fewer records is read from FTS5 about as soon as from a list. */
export const FEWEST_LISTED = 200;

export const NO_WORD_LISTS = `
  DROP TABLE IF EXISTS word_lists;
  CREATE TABLE word_lists (word TEXT, field TEXT, part INTEGER, list BLOB NOT NULL, UNIQUE (word, field, part))`;

/** Whether the library has lists, and they account for every row. */
export const hasWordLists = (database: Database, rowCount: number): boolean =>
  readColumn(database, "listed")[0] === rowCount;

/** Adds a word's uses in the FTS5 table `texts` to one part of its lists. */
export function extendLists(database: Database, word: string, part: number, texts: string): void {
  const together = new PostingsWriter();
  const [abstract, keywords, title] = [new PostingsWriter(), new PostingsWriter(), new PostingsWriter()];
  database.eachNumber(ROW_AND_COLUMN, `FROM ${texts}_uses WHERE term = ?`, [word], (use) => {
    together.add(use >> 2, 1);
    (use & 2 ? title : use & 1 ? keywords : abstract).add(use >> 2, 1);
  });
  for (const [field, writer] of Object.entries({ [TOGETHER]: together, title, abstract, keywords })) {
    const list = writer.finish();
    if (list.length === 0) continue;
    database.run(
      "INSERT INTO word_lists VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET list = CAST(list || excluded.list AS BLOB)",
      ...[word, field, part, bytesOf(list)],
    );
  }
}

/** Reads the lists of one generation of a library. A replaced row stays in them until they are written anew. */
export class WordLists {
  readonly #database: Database;
  readonly #exist: boolean;

  constructor(rows: Rows) {
    this.#database = rows.database;
    this.#exist = hasWordLists(rows.database, rows.count);
  }

  /** Whether one list tells of exactly these fields. */
  hasOneFor(fields: readonly Field[]): boolean {
    return listsFor(fields).length === 1 && fields.every((field) => DEFAULT_FIELDS.includes(field));
  }

  /** Lists that add up to the word's uses in those of `fields` that an untagged term searches. Undefined if it has none. */
  of(word: string, fields: readonly Field[]): Postings[] | undefined {
    if (!this.#exist) return undefined;
    const lists = listsFor(fields).map((field) => this.#read(word, field));
    const isListed =
      lists.some((list) => list.length > 0) ||
      this.#database.get("SELECT 1 FROM word_lists WHERE word = ? LIMIT 1", word);
    return isListed ? lists : undefined;
  }

  #read(word: string, field: string): Postings {
    const sql = "SELECT list FROM word_lists WHERE word = ? AND field = ? ORDER BY part";
    const parts = this.#database.all<{ list: Uint8Array }>(sql, word, field).map(({ list }) => list);
    return shortNumbersIn((parts.length > 1 ? Buffer.concat(parts) : parts[0]) ?? new Uint8Array());
  }
}

function listsFor(fields: readonly Field[]): string[] {
  const listed = DEFAULT_FIELDS.filter((field) => fields.includes(field));
  return listed.length === DEFAULT_FIELDS.length ? [TOGETHER] : listed;
}
