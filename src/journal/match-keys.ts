import { sql } from "kysely";
import { type Database, inChunks, type Sql } from "./schema.ts";

/** Raise it when the matcher's keys change: every record then counts as new at the next grouping. */
const VERSION = 1;
const RECORDS_PER_PART = 1000;
const PARTS_PER_READ = 16;
const BYTES = 4;

/** A record's key, and the 32-bit keys that its duplicates would share. */
export type Keyed = readonly [record: string, keys: readonly number[]];

/** Two texts, each of which is still of the same form when another is joined to it. */
export interface Packed {
  /** JSON strings, each after a comma. */
  records: string;
  /** In hexadecimal: for each record, how many keys it has and then the keys. */
  keys: string;
}

export function pack(keyed: readonly Keyed[]): Packed {
  const bytes = Buffer.alloc(BYTES * keyed.reduce((sum, [, keys]) => sum + 1 + keys.length, 0));
  let at = 0;
  for (const [, keys] of keyed) {
    at = bytes.writeInt32LE(keys.length, at);
    for (const key of keys) at = bytes.writeInt32LE(key, at);
  }
  return { records: keyed.map(([record]) => `,${JSON.stringify(record)}`).join(""), keys: bytes.toString("hex") };
}

/** With `wanted`, only those keys. A record that is left with none is passed over. */
export function* unpack(part: Packed, wanted?: ReadonlySet<number>): Generator<Keyed> {
  const bytes = Buffer.from(part.keys, "hex");
  let records: string[] | undefined;
  for (let at = 0, position = 0; at < bytes.length; position++) {
    const end = at + BYTES * (1 + bytes.readInt32LE(at));
    let shared: number[] | undefined;
    for (at += BYTES; at < end; at += BYTES) {
      const key = bytes.readInt32LE(at);
      if (!wanted || wanted.has(key)) shared = shared ? shared.concat(key) : [key];
    }
    if (!shared) continue;
    records ??= JSON.parse(`[${part.records.slice(1)}]`);
    yield [records?.[position] ?? "", shared];
  }
}

/** Adds to the parts from the one that `held` records have reached, which keeps parts few and small. */
export async function addMatchKeys(db: Sql, project: string, keyed: readonly Keyed[], held: number): Promise<void> {
  let part = Math.floor(held / RECORDS_PER_PART);
  for (const chunk of inChunks(keyed, RECORDS_PER_PART)) {
    const { records, keys } = pack(chunk);
    await sql`insert into match_keys values (${project}, ${VERSION}, ${part++}, ${records}, ${keys})
      on conflict (project, version, part)
      do update set records = match_keys.records || excluded.records, keys = match_keys.keys || excluded.keys`.execute(
      db,
    );
  }
}

/**
 * The match keys of every record that has been grouped. They are packed, because a row for each would cost more to
 * write than the records do. Those of a changed or withdrawn record stay, and at worst cause a needless comparison.
 */
export class MatchKeys {
  readonly #db: Sql;

  constructor(database: Database) {
    this.#db = database.read;
  }

  /** False for a project opened from a bundle, or keyed by another version of the matcher. */
  async exist(project: string): Promise<boolean> {
    const select = sql`select 1 from match_keys where project = ${project} and version = ${VERSION} limit 1`;
    return (await select.execute(this.#db)).rows.length > 0;
  }

  /** The records that have any of the `wanted` keys, each with those that it has. */
  async sharing(project: string, wanted: ReadonlySet<number>): Promise<Keyed[]> {
    const found: Keyed[] = [];
    for (let after: number | undefined = -1; after !== undefined;) {
      const { rows }: { rows: (Packed & { part: number })[] } = await sql<never>`
        select part, records, keys from match_keys where project = ${project} and version = ${VERSION} and part > ${after}
        order by part limit ${PARTS_PER_READ}`.execute(this.#db);
      for (const part of rows) for (const keyed of unpack(part, wanted)) found.push(keyed);
      after = rows[PARTS_PER_READ - 1]?.part;
    }
    return found;
  }
}
