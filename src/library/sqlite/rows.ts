import type { TypedFastBitSet } from "typedfastbitset";
import { say } from "../../base/phrase.ts";
import type { Facets } from "../../sources/source.ts";
import type { SourceRecord } from "../../works/record.ts";
import { TOP_VENUES } from "../engine.ts";
import { recordIn } from "../incoming.ts";
import { libraryError } from "../library-errors.ts";
import type { LibraryFile } from "../library-file.ts";
import type { Days } from "../tags.ts";
import type { Database } from "./database.ts";
import { emptySet } from "./postings.ts";
import { type Column, readColumn, tagToken } from "./schema.ts";

const YEARS = 10_000;

/** All that is known of the records apart from their words, for one generation of a library. */
export class Rows {
  readonly database: Database;
  /** One more than the highest row. */
  readonly count: number;
  readonly #path: string;
  readonly #columns: Partial<Record<Column, Uint32Array>> = {};

  constructor({ database, path }: LibraryFile) {
    this.database = database;
    this.#path = path;
    const size = database.get<{ bytes: number }>("SELECT length(numbers) AS bytes FROM columns WHERE name = 'length'");
    if (!size) throw libraryError("damaged", path);
    this.count = size.bytes / 4;
  }

  column(name: Column): Uint32Array {
    this.#columns[name] ??= readColumn(this.database, name);
    return this.#columns[name];
  }

  records(rows: readonly number[]): SourceRecord[] {
    const sql = "SELECT body FROM json_each(?) CROSS JOIN records ON row = value";
    const stored = rows.length > 0 ? this.database.all<{ body: string }>(sql, JSON.stringify(rows)) : [];
    if (stored.length < rows.length) throw libraryError("damaged", this.#path, say`a record is missing`);
    return stored.map(({ body }) => recordIn(body));
  }

  none(): TypedFastBitSet {
    return emptySet(this.count);
  }

  all(): TypedFastBitSet {
    const lengths = this.column("length");
    return this.#where((row) => lengths[row] !== 0);
  }

  dated({ first, last }: Days): TypedFastBitSet {
    const [firstDays, lastDays] = [this.column("firstDay"), this.column("lastDay")];
    const earliest = Math.max(first, 1);
    return this.#where((row) => (lastDays[row] ?? 0) >= earliest && (firstDays[row] ?? 0) <= last);
  }

  tagged(tags: readonly string[]): TypedFastBitSet {
    const set = this.none();
    const phrases = JSON.stringify(tags.map((tag) => `"${tagToken(tag)}"`));
    const rest = "FROM json_each(?) CROSS JOIN tags WHERE tags MATCH value";
    this.database.eachNumber("tags.rowid", rest, [phrases], (row) => set.add(row));
    return set;
  }

  facets(rows: Uint32Array): Facets {
    const lastVenue = this.database.get<{ code: number | null }>("SELECT max(code) AS code FROM venues")?.code ?? 0;
    const years: Record<string, number> = {};
    tally(rows, this.column("year"), YEARS).forEach((count, year) => {
      if (count > 0) years[year] = count;
    });
    const venueCounts = tally(rows, this.column("venue"), lastVenue + 1);
    const fewest = Math.max(1, venueCounts.toSorted().at(-TOP_VENUES) ?? 0);
    const leaders: number[][] = [];
    venueCounts.forEach((count, code) => {
      if (count >= fewest) leaders.push([code, count]);
    });
    const venues = this.database.all<{ name: string; count: number }>(
      `SELECT name, value ->> 1 AS count FROM json_each(?) JOIN venues ON code = value ->> 0
       ORDER BY count DESC, name LIMIT ${TOP_VENUES}`,
      JSON.stringify(leaders),
    );
    return { years, venues: venues.map(({ name, count }) => ({ name, count })) };
  }

  #where(accepts: (row: number) => boolean): TypedFastBitSet {
    const set = this.none();
    for (let row = 1; row < this.count; row++) if (accepts(row)) set.add(row);
    return set;
  }
}

/** How many of the rows have each value but 0. */
function tally(rows: Uint32Array, column: Uint32Array, size: number): Uint32Array {
  const counts = new Uint32Array(size);
  for (let index = 0; index < rows.length; index++) {
    const value = column[rows[index] ?? 0] ?? 0;
    counts[value] = (counts[value] ?? 0) + 1;
  }
  return counts.fill(0, 0, 1);
}
