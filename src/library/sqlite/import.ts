import { LumenError } from "../../base/errors.ts";
import { say } from "../../base/phrase.ts";
import { formatCount } from "../../base/wording.ts";
import type { SourceRecord } from "../../works/record.ts";
import type { ImportCounts } from "../engine.ts";
import { bodyOf, isSameRecord, recordIn, withLongerId } from "../incoming.ts";
import { daysOf, tagsOf } from "../tags.ts";
import type { Database } from "./database.ts";
import { MOST_ROWS } from "./postings.ts";
import { COLUMNS, type Column, indexTexts, readColumn, SCHEMA, tagToken, writeColumn } from "./schema.ts";
import { updateVocabulary } from "./vocabulary.ts";

/** Writes within the caller's transaction. */
export async function importIntoSqlite(
  database: Database,
  batches: AsyncIterable<SourceRecord[]>,
  isNew: boolean,
  signal?: AbortSignal,
): Promise<ImportCounts> {
  database.exec("PRAGMA cache_size = -16384; CREATE TEMP TABLE outdated (row INTEGER PRIMARY KEY, body TEXT)");
  if (isNew) database.exec(SCHEMA);
  const importer = new Importer(database);
  for await (const batch of batches) {
    for (const record of batch) importer.add(record);
  }
  return importer.finish(signal);
}

class Importer {
  readonly #database: Database;
  readonly #columns: Record<Column, number[]>;
  readonly #venues: Map<string, number>;
  readonly #firstRow: number;
  /** Rows from before this import that it brought again, unchanged. */
  readonly #repeated = new Set<number>();
  readonly #counts = { added: 0, replaced: 0, renamed: 0 };

  constructor(database: Database) {
    this.#database = database;
    const read = (name: Column) => Array.from(readColumn(database, name));
    this.#columns = {
      length: read("length"),
      year: read("year"),
      venue: read("venue"),
      firstDay: read("firstDay"),
      lastDay: read("lastDay"),
    };
    this.#firstRow = this.#columns.length.length;
    const venues = database.all<{ code: number; name: string }>("SELECT code, name FROM venues");
    this.#venues = new Map(venues.map(({ code, name }) => [name, code]));
  }

  /** Returns false for a record that this import has brought already. */
  add(record: SourceRecord): boolean {
    const body = bodyOf(record);
    if (this.#insert(record, body)) {
      this.#counts.added++;
      return true;
    }
    const held = this.#database.get<{ row: number; body: string }>(
      "SELECT row, body FROM records WHERE id = ?",
      record.id,
    );
    if (!held) throw new RangeError(`Record ${record.id} could be neither stored nor found.`);
    const isSame = held.body === body || isSameRecord(recordIn(held.body), record);
    if (held.row >= this.#firstRow || this.#repeated.has(held.row)) {
      if (isSame || !this.add(withLongerId(record))) return false;
      this.#counts.renamed++;
      return true;
    }
    this.#counts.replaced++;
    if (isSame) {
      this.#repeated.add(held.row);
      return true;
    }
    this.#database.run("DELETE FROM records WHERE row = ?", held.row);
    this.#database.run("INSERT INTO outdated VALUES (?, ?)", held.row, held.body);
    return this.#insert(record, body);
  }

  #insert(record: SourceRecord, body: string): boolean {
    const database = this.#database;
    const columns = this.#columns;
    const row = columns.length.length;
    if (row > MOST_ROWS) {
      const message = say`A library in SQLite takes at most ${formatCount(MOST_ROWS)} records, replaced ones included.`;
      throw new LumenError("too-large", "library-too-large", message, { next: say`Keep it in OpenSearch.` });
    }
    if (database.run("INSERT OR IGNORE INTO records VALUES (?, ?, ?)", row, record.id, body) === 0) return false;
    const length = indexTexts(database, "", row, record);
    database.run("INSERT INTO tags (rowid, list) VALUES (?, ?)", row, tagsOf(record).map(tagToken).join(" "));
    const days = daysOf(record);
    columns.length.push(1 + length);
    columns.year.push(record.year ?? 0);
    columns.venue.push(record.venue ? this.#venueCode(record.venue) : 0);
    columns.firstDay.push(days?.first ?? 0);
    columns.lastDay.push(days?.last ?? 0);
    return true;
  }

  #venueCode(name: string): number {
    const code = this.#venues.get(name) ?? this.#venues.size + 1;
    if (code > this.#venues.size) {
      this.#venues.set(name, code);
      this.#database.run("INSERT INTO venues VALUES (?, ?)", code, name);
    }
    return code;
  }

  async finish(signal?: AbortSignal): Promise<ImportCounts> {
    const database = this.#database;
    const outdated = database.all<{ row: number }>("SELECT row FROM outdated ORDER BY row").map(({ row }) => row);
    // Left to the end and in order, because FTS5 writes a segment whenever the row number goes down.
    for (const row of outdated) {
      for (const table of ["texts", "details", "tags"]) database.run(`DELETE FROM ${table} WHERE rowid = ?`, row);
      for (const name of COLUMNS) this.#columns[name][row] = 0;
    }
    for (const name of COLUMNS) writeColumn(database, name, this.#columns[name]);
    await updateVocabulary(
      database,
      { firstRow: this.#firstRow, rowCount: this.#columns.length.length, outdated },
      signal,
    );
    return { records: this.#columns.length.reduce((count, length) => count + Math.sign(length), 0), ...this.#counts };
  }
}
