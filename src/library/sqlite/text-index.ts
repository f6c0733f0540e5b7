import { TEXT_FIELDS, type TextField } from "../../query/evaluate.ts";
import { hasWildcard, tokenMatcher } from "../../query/wildcards.ts";
import { TITLE_WEIGHT } from "../words.ts";
import type { Database } from "./database.ts";
import { MOST_COUNTED, type Postings, posting } from "./postings.ts";
import { ITEM_BREAK } from "./schema.ts";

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

const usesIn = (fields: readonly TextField[]): string =>
  `FROM word_uses WHERE term IN (SELECT value FROM json_each(?)) AND (${fields.map((field) => `col = '${field}'`).join(" OR ") || "0"})`;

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
    this.#eachUse("doc * 2 + (col = 'title')", words, fields, (use) => {
      const row = use >>> 1;
      const count = counts[row] ?? 0;
      if (count === 0) rows[size++] = row;
      counts[row] = Math.min(MOST_COUNTED, count + (use & 1 ? TITLE_WEIGHT : 1));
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
    this.#database.eachNumber("rowid", "FROM texts WHERE texts MATCH ?", [`{${fields.join(" ")}}: ${phrase}`], visit);
  }

  #eachUse(column: string, { words, uses }: Words, fields: readonly TextField[], visit: (use: number) => void): void {
    const step = Math.ceil(words.length / Math.ceil(uses / USES_PER_READ));
    for (let from = 0; from < words.length; from += step) {
      this.#database.eachNumber(column, usesIn(fields), [JSON.stringify(words.slice(from, from + step))], visit);
    }
  }
}
