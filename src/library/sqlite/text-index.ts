import { TEXT_FIELDS, type TextField } from "../../query/evaluate.ts";
import { hasWildcard, tokenMatcher } from "../../query/wildcards.ts";
import type { Database } from "./database.ts";
import { MOST_COUNTED, type Postings, posting } from "./postings.ts";
import { ITEM_BREAK, TEXT_TABLES, type TextColumn } from "./schema.ts";

/** Indexed words, and how often they are used in all. */
export interface Words {
  words: string[];
  uses: number;
}

/** A position is `(row × FIELD_SLOTS + field) × TEXT_LENGTH + offset`, so neighbouring words differ by one. */
export const FIELD_SLOTS = 8;
export const TEXT_LENGTH = 2 ** 24;
const POSITION = `(doc * ${FIELD_SLOTS} + CASE col ${TEXT_FIELDS.map((field, slot) => `WHEN '${field}' THEN ${slot}`).join(" ")} END) * ${TEXT_LENGTH} + offset`;

/** Bounds the text that one statement returns, when a wildcard stands for much of the library. */
const USES_PER_READ = 2_000_000;
const LAST_CHARACTER = "\u{10ffff}";

/** The tables that hold any of these columns, each with the cheapest condition that picks them. */
function tablesWith(wanted: readonly TextColumn[]) {
  return TEXT_TABLES.flatMap(({ table, columns: all }) => {
    const columns = all.filter((column) => wanted.includes(column));
    const others = all.filter((column) => !wanted.includes(column));
    const condition =
      others.length < columns.length
        ? others.map((column) => `AND col <> '${column}'`).join(" ")
        : `AND (${columns.map((column) => `col = '${column}'`).join(" OR ")})`;
    return columns.length > 0 ? { table, columns, condition } : [];
  });
}

/** What FTS5 can say exactly: the words that a pattern stands for, where they are used, and which rows hold a phrase. */
export class TextIndex {
  readonly #database: Database;
  readonly #counts: Uint8Array;

  constructor(database: Database, rowCount: number) {
    this.#database = database;
    this.#counts = new Uint8Array(rowCount);
  }

  wordsLike(pattern: string): Words {
    const stem = pattern.replace(/[*?$].*/, "");
    const last = hasWildcard(pattern) ? stem + LAST_CHARACTER : stem;
    // A looser pattern, to spare most of the words the journey when the stem is short.
    const glob = `${pattern.slice(0, 200).replace(/[*$]+/g, "*")}*`;
    return this.#words("word BETWEEN ? AND ? AND +word GLOB ?", [stem, last, glob], tokenMatcher(pattern));
  }

  formsOf(stem: string): Words {
    return this.#words("stem = ?", [stem], () => true);
  }

  /** At most: a record is counted once for each form of the word that it holds. */
  recordsWith(stem: string): number {
    const sql = "SELECT total(records) AS records FROM words WHERE stem = ?";
    return this.#database.get<{ records: number }>(sql, stem)?.records ?? 0;
  }

  #words(condition: string, values: string[], accepts: (word: string) => boolean): Words {
    const sql = `SELECT json_group_array(json_array(word, uses)) AS list FROM words WHERE ${condition}`;
    const all: [word: string, uses: number][] = JSON.parse(
      this.#database.get<{ list: string }>(sql, ...values)?.list ?? "[]",
    );
    const kept = all.filter(([word]) => word !== ITEM_BREAK && accepts(word));
    return { words: kept.map(([word]) => word), uses: kept.reduce((sum, [, uses]) => sum + uses, 0) };
  }

  postings(words: Words, fields: readonly TextField[]): Postings {
    const counts = this.#counts;
    const rows = new Uint32Array(Math.min(words.uses, counts.length));
    let size = 0;
    this.#eachUse("doc", words, fields.includes("title") ? [...fields, "title_again"] : fields, (row) => {
      const count = counts[row] ?? 0;
      if (count === 0) rows[size++] = row;
      counts[row] = Math.min(MOST_COUNTED, count + 1);
    });
    return rows.subarray(0, size).map((row) => {
      const count = counts[row] ?? 0;
      counts[row] = 0;
      return posting(row, count);
    });
  }

  /** In order, within the rows that `keeps`. */
  positions(words: Words, fields: readonly TextField[], keeps: (row: number) => boolean): Float64Array {
    const positions: number[] = [];
    this.#eachUse(POSITION, words, fields, (position) => {
      if (keeps(Math.floor(position / (TEXT_LENGTH * FIELD_SLOTS)))) positions.push(position);
    });
    return Float64Array.from(positions).sort();
  }

  /** Each pattern is a word, perhaps with a final `*`. */
  eachRowWithPhrase(patterns: readonly string[], fields: readonly TextField[], visit: (row: number) => void): void {
    const phrase = patterns.map((pattern) => pattern.replace(/^([^*]+)/, '"$1"')).join(" + ");
    for (const { table, columns } of tablesWith(fields)) {
      const match = `{${columns.join(" ")}}: ${phrase}`;
      this.#database.eachNumber("rowid", `FROM ${table} WHERE ${table} MATCH ?`, [match], visit);
    }
  }

  #eachUse(value: string, { words, uses }: Words, columns: readonly TextColumn[], visit: (use: number) => void): void {
    const step = Math.ceil(words.length / Math.ceil(uses / USES_PER_READ));
    for (const { table, condition } of tablesWith(columns)) {
      const rest = `FROM ${table}_uses WHERE term IN (SELECT value FROM json_each(?)) ${condition}`;
      for (let from = 0; from < words.length; from += step) {
        this.#database.eachNumber(value, rest, [JSON.stringify(words.slice(from, from + step))], visit);
      }
    }
  }
}
