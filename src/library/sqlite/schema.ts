import { type TextField, textsOf } from "../../query/evaluate.ts";
import { tokenize } from "../../text/tokenize.ts";
import type { SourceRecord } from "../../works/record.ts";
import { bytesOf, type Database, numbersIn } from "./database.ts";

/**
 * Asking FTS5 which column a word is in doubles the time to read it. So the fields of an untagged term have a table of
 * their own, and the title is in it twice, which gives it double weight.
 */
export const TEXT_TABLES = [
  { table: "texts", columns: ["title", "abstract", "keywords", "title_again"] },
  { table: "details", columns: ["headings", "author", "venue", "affiliation"] },
] as const;
export type TextColumn = (typeof TEXT_TABLES)[number]["columns"][number];

export const textTables = (schema: "main" | "temp", prefix: string): string =>
  TEXT_TABLES.map(({ table, columns }) => {
    const name = prefix + table;
    const create = `CREATE VIRTUAL TABLE IF NOT EXISTS ${schema}.${name}`;
    return `
      ${create} USING fts5(${columns.join()}, content='', contentless_delete=1, tokenize=ascii);
      ${create}_totals USING fts5vocab(${name}, row);
      ${create}_uses USING fts5vocab(${name}, instance);
      -- The default of 1 MB makes many small segments, and merging them doubles the time of an import.
      INSERT INTO ${name} (${name}, rank) VALUES ('hashsize', ${table === "texts" ? 2 ** 26 : 2 ** 24});`;
  }).join("");

/** A record's `row` is its number in every table, column and set. Rows start at 1 and are never used again. */
export const SCHEMA = `
  CREATE TABLE records (row INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, body TEXT NOT NULL);
  CREATE TABLE venues (code INTEGER PRIMARY KEY, name TEXT NOT NULL);
  CREATE TABLE columns (name TEXT PRIMARY KEY, numbers BLOB NOT NULL);
  CREATE TABLE words (word TEXT PRIMARY KEY, records INTEGER NOT NULL, uses INTEGER NOT NULL, stem TEXT) WITHOUT ROWID;
  ${textTables("main", "")}
  CREATE VIRTUAL TABLE tags USING fts5(
    list, content='', contentless_delete=1, detail=none, tokenize="ascii tokenchars '.:/-_'"
  );
  INSERT INTO texts (texts, rank) VALUES ('automerge', 12);
  INSERT INTO tags (tags, rank) VALUES ('hashsize', 16777216);
`;

/** One number for each row, 0 where there is none. Every stored record has a `length`. */
export const COLUMNS = ["length", "year", "venue", "firstDay", "lastDay"] as const;
export type Column = (typeof COLUMNS)[number];

/** Kept beside the columns: how many rows the word lists account for, and which of those have been replaced. */
type Numbers = Column | "listed" | "replaced";

/** `[0]` if it has never been written. */
export function readColumn(database: Database, name: Numbers): Uint32Array {
  const stored = database.get<{ numbers: Uint8Array }>("SELECT numbers FROM columns WHERE name = ?", name);
  return stored ? numbersIn(stored.numbers) : new Uint32Array(1);
}

export function writeColumn(database: Database, name: Numbers, numbers: readonly number[]): void {
  database.run("REPLACE INTO columns VALUES (?, ?)", name, bytesOf(Uint32Array.from(numbers)));
}

/** Puts a record in the `textTables` with this prefix. Returns the length of what an untagged term searches. */
export function indexTexts(database: Database, prefix: string, row: number, record: SourceRecord): number {
  const text = (field: TextField) => indexedText(record, field);
  const [title, abstract, keywords] = [text("title"), text("abstract"), text("keywords")];
  database.run(
    `INSERT INTO ${prefix}texts (rowid, title, abstract, keywords, title_again) VALUES (?, ?, ?, ?, ?)`,
    ...[row, title, abstract, keywords, title],
  );
  database.run(
    `INSERT INTO ${prefix}details (rowid, headings, author, venue, affiliation) VALUES (?, ?, ?, ?, ?)`,
    ...[row, text("headings"), text("author"), text("venue"), text("affiliation")],
  );
  return title.length + abstract.length + keywords.length;
}

/** Stands between the items of a list, so that no phrase spans two. The tokenizer never makes it. */
export const ITEM_BREAK = "§";

/** A field as text in which FTS5's `ascii` tokenizer finds exactly the tokens that Lumen's would. */
export const indexedText = (record: SourceRecord, field: TextField): string =>
  textsOf(record, field).map(spacedOut).join(` ${ITEM_BREAK} `);

const UNUSUAL = /[^\t\n\r -~]/g;
const MAY_BE_UNSPACED = /[\u2e80-\uffff]/;

/** FTS5 splits ASCII as Lumen does, and far faster, so only the words with other characters are tokenized here. */
function spacedOut(text: string): string {
  let result = "";
  let done = 0;
  UNUSUAL.lastIndex = 0;
  while (UNUSUAL.test(text)) {
    if (done === 0 && MAY_BE_UNSPACED.test(text)) return tokenize(text).join(" ");
    const from = text.lastIndexOf(" ", UNUSUAL.lastIndex - 1) + 1;
    const space = text.indexOf(" ", from);
    const to = space < 0 ? text.length : space;
    result += text.slice(done, from) + tokenize(text.slice(from, to)).join(" ");
    done = to;
    UNUSUAL.lastIndex = to;
  }
  return result + text.slice(done);
}

/** A tag as one token that FTS5 neither splits nor folds. */
export const tagToken = (tag: string): string =>
  tag.replace(/[^a-z0-9.:/-]/g, (character) => `_${character.charCodeAt(0).toString(36)}_`);
