import { setImmediate } from "node:timers/promises";
import { sql } from "kysely";
import { recordKey, type SourceRecord } from "../works/record.ts";
import { applyPlacements, type Outline, outlineOf, type Placement } from "./placements.ts";
import { type Database, inChunks, type Sql, type Tables } from "./schema.ts";
import { parseStored } from "./storage-error.ts";
import { applyWithdrawal } from "./withdrawal.ts";

/** What an event does to the tables of found records. */
export interface RecordChanges {
  found?: { search: string; source: string; records: readonly (readonly [id: string, hash: string])[] };
  /** Searches whose records now count, because they have a receipt. */
  settled?: readonly string[];
  /** A search whose records no longer count. */
  withdrawn?: string;
  placed?: readonly Placement[];
}

export interface FoundRecord extends Outline {
  hash: string;
  record: SourceRecord;
}

export interface Finding {
  search: string;
  record: string;
  hash: string;
}

export async function applyRecordChanges(db: Sql, project: string, changes: RecordChanges): Promise<void> {
  const { found, settled = [], placed = [] } = changes;
  if (found) {
    const { search, source } = found;
    // PostgreSQL refuses to update one row twice in a statement, and a page can repeat a record.
    for (const chunk of inChunks([...new Map(found.records)])) {
      const rows = chunk.map(([id, hash]) => ({ key: recordKey(source, id), hash }));
      await db
        .insertInto("findings")
        .values(rows.map(({ key, hash }) => ({ project, search, record: key, hash })))
        .onConflict((conflict) => conflict.doNothing())
        .execute();
      await db
        .insertInto("records")
        .values(rows.map(({ key, hash }) => ({ project, key, hash, work: key, pending: search })))
        .onConflict((conflict) =>
          conflict.columns(["project", "key"]).doUpdateSet({
            hash: sql`excluded.hash`,
            toRegroup: sql`case when records.hash = excluded.hash then records."toRegroup" else 1 end`,
            pending: sql`case when records.pending is null then null else excluded.pending end`,
          }),
        )
        .execute();
    }
  }
  if (changes.withdrawn) await applyWithdrawal(db, project, changes.withdrawn);
  for (const search of settled) {
    await db
      .updateTable("records")
      .set({ pending: null })
      .where("project", "=", project)
      .where("pending", "=", search)
      .execute();
  }
  await applyPlacements(db, project, placed);
}

/** Few enough records to be garbage before the heap has to move them. */
export const PAGE = 250;

/** Reads the records that a project's searches retrieved. */
export class FoundRecords {
  readonly #db: Sql;

  constructor(database: Database) {
    this.#db = database.read;
  }

  #select(project: string) {
    return this.#db
      .selectFrom("records")
      .innerJoin("blobs", (join) =>
        join.onRef("blobs.project", "=", "records.project").onRef("blobs.hash", "=", "records.hash"),
      )
      .select(["key", "work", "pending", "reasons", "pairs", "records.hash", "body"])
      .where("records.project", "=", project);
  }

  /** Every record, pending ones too, a page at a time, with the records of one work next to each other. */
  async *all(project: string): AsyncGenerator<FoundRecord[]> {
    let last = { work: "", key: "" };
    for (;;) {
      const rows = await this.#select(project)
        .where(sql<boolean>`(work, key) > (${last.work}, ${last.key})`)
        .orderBy("work")
        .orderBy("key")
        .limit(PAGE)
        .execute();
      const end = rows.at(-1);
      if (!end) return;
      last = end;
      yield rows.map(parse);
      // SQLite answers at once, so without this a long read would hear no cancellation and let no other call in.
      await setImmediate();
    }
  }

  /** The records with these keys, or all the records of these works. */
  async by(project: string, column: "key" | "work", values: readonly string[]): Promise<FoundRecord[]> {
    const found: FoundRecord[] = [];
    for (const chunk of inChunks(values)) {
      found.push(...(await this.#select(project).where(column, "in", chunk).execute()).map(parse));
    }
    return found;
  }

  /** What these searches found, or which searches found these records. */
  async findings(project: string, column: "search" | "record", values: readonly string[]): Promise<Finding[]> {
    const chunks: Finding[][] = [];
    const select = this.#db.selectFrom("findings").select(["search", "record", "hash"]).where("project", "=", project);
    for (const chunk of inChunks(values)) chunks.push(await select.where(column, "in", chunk).execute());
    return chunks.flat();
  }

  /** Distinct records, however many pages repeated them. */
  async countFoundBy(project: string, search: string): Promise<number> {
    const { count } = await this.#db
      .selectFrom("findings")
      .select((row) => row.fn.countAll().as("count"))
      .where("project", "=", project)
      .where("search", "=", search)
      .executeTakeFirstOrThrow();
    return Number(count);
  }
}

type Row = Omit<Tables["records"], "project" | "toRegroup"> & { body: string };

const parse = (row: Row): FoundRecord =>
  Object.assign(outlineOf(row), { hash: row.hash, record: parseStored<SourceRecord>(row.body) });
