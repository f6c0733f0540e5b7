import { say } from "../../base/phrase.ts";
import type { Facets } from "../../sources/source.ts";
import type { SourceRecord } from "../../works/record.ts";
import { TOP_VENUES } from "../engine.ts";
import { recordIn } from "../incoming.ts";
import { libraryError } from "../library-errors.ts";
import type { LibraryFile } from "../library-file.ts";
import type { Days } from "../tags.ts";
import type { ResultCache } from "./cache.ts";
import { type Database, numbersIn, shortNumbersIn } from "./database.ts";
import { addRow, emptySet, type RowSet } from "./row-set.ts";
import { type Column, readColumn, tagToken } from "./schema.ts";

const YEARS = 10_000;
/** Few enough that their text is collected as young garbage. */
const RECORDS_PER_READ = 100;

/** All that is known of the records apart from their words, for one generation of a library. */
export class Rows {
  readonly database: Database;
  /** One more than the highest row. */
  readonly count: number;
  /** The replaced rows that word lists still hold. */
  readonly replaced: Uint32Array;
  readonly #path: string;
  readonly #columns: Partial<Record<Column, Numbers>> = {};
  readonly #cache: ResultCache;

  constructor({ database, path }: LibraryFile, cache: ResultCache) {
    this.#cache = cache;
    this.database = database;
    this.#path = path;
    const size = database.get<{ bytes: number }>("SELECT length(numbers) AS bytes FROM columns WHERE name = 'length'");
    if (!size) throw libraryError("damaged", path);
    this.count = size.bytes / 4;
    this.replaced = readColumn(database, "replaced").filter((row) => row > 0);
  }

  /** Kept for other processes at half the size where the numbers allow, since reading it is much of a command's time. */
  column(name: Column): Numbers {
    const read = () => {
      const bytes = this.#cache.get(`column ${name}`, () => narrowed(readColumn(this.database, name)));
      return bytes.length === 2 * this.count ? shortNumbersIn(bytes) : numbersIn(bytes);
    };
    this.#columns[name] ??= read();
    return this.#columns[name];
  }

  /** Reads them as they lie in the file, so that no page is read twice. */
  records(rows: readonly number[]): SourceRecord[] {
    const rising = Array.from(Uint32Array.from(rows).sort());
    const found = new Map<number | undefined, SourceRecord>();
    for (let from = 0; from < rising.length; from += RECORDS_PER_READ) {
      const some = rising.slice(from, from + RECORDS_PER_READ);
      const sql = "SELECT body FROM json_each(?) CROSS JOIN records ON row = value";
      const stored = this.database.all<{ body: string }>(sql, JSON.stringify(some));
      if (stored.length < some.length) throw libraryError("damaged", this.#path, say`a record is missing`);
      for (const [index, { body }] of stored.entries()) found.set(some[index], recordIn(body));
    }
    return rows.flatMap((row) => found.get(row) ?? []);
  }

  none(): RowSet {
    return emptySet(this.count);
  }

  all(): RowSet {
    const lengths = this.column("length");
    return this.#where((row) => lengths[row] !== 0);
  }

  dated({ first, last }: Days): RowSet {
    const [firstDays, lastDays] = [this.column("firstDay"), this.column("lastDay")];
    const earliest = Math.max(first, 1);
    return this.#where((row) => (lastDays[row] ?? 0) >= earliest && (firstDays[row] ?? 0) <= last);
  }

  tagged(tags: readonly string[]): RowSet {
    const set = this.none();
    const phrases = JSON.stringify(tags.map((tag) => `"${tagToken(tag)}"`));
    const rest = "FROM json_each(?) CROSS JOIN tags WHERE tags MATCH value";
    this.database.eachNumber("tags.rowid", rest, [phrases], (row) => addRow(set, row));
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

  #where(accepts: (row: number) => boolean): RowSet {
    const set = this.none();
    for (let row = 1; row < this.count; row++) if (accepts(row)) addRow(set, row);
    return set;
  }
}

export type Numbers = Uint16Array | Uint32Array;

function narrowed(numbers: Uint32Array): Numbers {
  for (let row = 0; row < numbers.length; row++) if ((numbers[row] ?? 0) > 0xffff) return numbers;
  return new Uint16Array(numbers);
}

/** How many of the rows have each value but 0. */
function tally(rows: Uint32Array, column: Numbers, size: number): Uint32Array {
  const counts = new Uint32Array(size);
  for (let index = 0; index < rows.length; index++) {
    const value = column[rows[index] ?? 0] ?? 0;
    counts[value] = (counts[value] ?? 0) + 1;
  }
  return counts.fill(0, 0, 1);
}
