import { TEXT_FIELDS, type TextField } from "../../query/evaluate.ts";
import { DEFAULT_FIELDS } from "../../query/tree.ts";
import { hasWildcard, tokenMatcher } from "../../query/wildcards.ts";
import type { Database } from "./database.ts";
import { type Postings, Tally } from "./postings.ts";
import type { Rows } from "./rows.ts";
import { ITEM_BREAK, TEXT_TABLES, type TextColumn } from "./schema.ts";
import { FEWEST_LISTED, WordLists } from "./word-lists.ts";

/** Indexed words, each with how often it is used. */
type Words = [word: string, uses: number][];

export const usesOf = (words: Words): number => words.reduce((sum, [, uses]) => sum + uses, 0);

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
  readonly lists: WordLists;
  readonly #database: Database;
  readonly #tally: Tally;

  constructor(rows: Rows) {
    this.lists = new WordLists(rows);
    this.#database = rows.database;
    this.#tally = new Tally(rows.count);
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
    const all: Words = JSON.parse(this.#database.get<{ list: string }>(sql, ...values)?.list ?? "[]");
    return all.filter(([word, uses]) => uses > 0 && word !== ITEM_BREAK && accepts(word));
  }

  postings(words: Words, fields: readonly TextField[]): Postings {
    const listed = fields.filter((field) => DEFAULT_FIELDS.includes(field));
    const others = fields.filter((field) => !listed.includes(field));
    const unlisted: Words = [];
    const tally = this.#tally;
    for (const [word, uses] of listed.length > 0 ? words : []) {
      const lists = uses < FEWEST_LISTED ? undefined : this.lists.of(word, listed);
      if (lists?.[0] && words.length === 1 && this.lists.hasOneFor(fields)) return lists[0];
      if (!lists) unlisted.push([word, uses]);
      for (const list of lists ?? []) tally.addAll(list);
    }
    const use = (row: number) => tally.add(row, 1);
    this.#eachUse("doc", unlisted, listed.includes("title") ? [...listed, "title_again"] : listed, use);
    this.#eachUse("doc", words, others, use);
    return tally.take();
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

  #eachUse(value: string, words: Words, columns: readonly TextColumn[], visit: (use: number) => void): void {
    const step = Math.ceil(words.length / Math.ceil(usesOf(words) / USES_PER_READ));
    for (const { table, condition } of tablesWith(columns)) {
      const rest = `FROM ${table}_uses WHERE term IN (SELECT value FROM json_each(?)) ${condition}`;
      for (let from = 0; from < words.length; from += step) {
        const some = words.slice(from, from + step).map(([word]) => word);
        this.#database.eachNumber(value, rest, [JSON.stringify(some)], visit);
      }
    }
  }
}
