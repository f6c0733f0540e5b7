import { sql } from "kysely";
import type { NotedPair } from "../works/dedupe/pairs.ts";
import { type Database, inChunks, type Sql } from "./schema.ts";

/** The work that a record belongs to, and why. */
export interface Placement {
  key: string;
  /** The key of one of the work's records. It may change in a merge or split, so events cite `key`. */
  work: string;
  /** On the record that a merged work is named after. */
  reasons?: string[];
  /** On both records of each pair. */
  pairs?: NotedPair[];
}

/** What deduplication needs to know of a record without reading it. */
export interface Outline extends Placement {
  pending: string | null;
  /** A cache of the keys that its duplicates would share. Null while the record is new or has changed. */
  matchKeys: string | null;
}

interface WorkFilter {
  merged?: boolean;
  /** Works that this source, and no other, found. */
  onlyIn?: string;
}

const PAGE = 5000;

const rowsOf = (rows: readonly (readonly (string | null)[])[]) => sql.join(rows.map((row) => sql`(${sql.join(row)})`));
const jsonOf = (list: readonly unknown[] | undefined) => (list ? JSON.stringify(list) : null);

export function parsePlacement<Row extends { reasons: string | null; pairs: string | null }>(row: Row) {
  const reasons: string[] | undefined = row.reasons === null ? undefined : JSON.parse(row.reasons);
  const pairs: NotedPair[] | undefined = row.pairs === null ? undefined : JSON.parse(row.pairs);
  return { ...row, reasons, pairs };
}

export async function applyPlacements(db: Sql, project: string, placed: readonly Placement[]): Promise<void> {
  for (const chunk of inChunks(placed)) {
    const rows = rowsOf(chunk.map(({ key, work, reasons, pairs }) => [key, work, jsonOf(reasons), jsonOf(pairs)]));
    await sql`with placed (key, work, reasons, pairs) as (values ${rows})
      update records set work = placed.work, reasons = placed.reasons, pairs = placed.pairs from placed
      where records.project = ${project} and records.key = placed.key`.execute(db);
  }
}

/** Reads how a project's records are grouped into works, without their bodies. */
export class Placements {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  #records(project: string) {
    return this.#database.read.selectFrom("records").where("project", "=", project);
  }

  /** Every record, pending ones too, a page at a time. */
  async *outlines(project: string): AsyncGenerator<Outline[]> {
    const select = this.#records(project).select(["key", "work", "pending", "reasons", "pairs", "matchKeys"]);
    for (let after: string | undefined = ""; after !== undefined; ) {
      const page: Outline[] = (await select.where("key", ">", after).orderBy("key").limit(PAGE).execute()).map(
        parsePlacement,
      );
      yield page;
      after = page[PAGE - 1]?.key;
    }
  }

  /** Every uncertain or linked pair, once. */
  async pairs(project: string): Promise<NotedPair[]> {
    const rows = await this.#records(project)
      .select(["key", "reasons", "pairs"])
      .where("pairs", "is not", null)
      .orderBy("key")
      .execute();
    return rows.map(parsePlacement).flatMap(({ key, pairs = [] }) => pairs.filter(({ pair }) => pair[0] === key));
  }

  /** The ids of a page of works, in order, and how many pass the filter. */
  async works(project: string, { merged, onlyIn }: WorkFilter, page: { offset: number; limit: number }) {
    let select = this.#records(project).where("pending", "is", null).select("work").groupBy("work");
    if (merged) select = select.having(sql<boolean>`count(*) > 1`);
    if (onlyIn !== undefined) {
      const prefix = `${onlyIn}/`;
      select = select.having(
        sql<boolean>`count(case when substr(key, 1, ${sql.lit([...prefix].length)}) <> ${prefix} then 1 end) = 0`,
      );
    }
    const rows = await select.orderBy("work").limit(page.limit).offset(page.offset).execute();
    const { total } = await this.#database.read
      .selectFrom(select.as("works"))
      .select((row) => row.fn.countAll().as("total"))
      .executeTakeFirstOrThrow();
    return { ids: rows.map(({ work }) => work), total: Number(total) };
  }

  /** Marks records as deduplicated, unless they have changed again since. */
  async saveMatchKeys(
    project: string,
    saved: readonly (readonly [key: string, hash: string, matchKeys: string])[],
  ): Promise<void> {
    if (saved.length === 0) return;
    await this.#database.write(project, async (db) => {
      for (const chunk of inChunks(saved)) {
        await sql`with saved (key, hash, keys) as (values ${rowsOf(chunk)})
          update records set "matchKeys" = saved.keys from saved
          where records.project = ${project} and records.key = saved.key and records.hash = saved.hash`.execute(db);
      }
    });
  }
}
