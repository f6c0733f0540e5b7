import { sql } from "kysely";
import type { NotedPair } from "../works/dedupe/pairs.ts";
import { type Database, inChunks, type Sql, type Tables } from "./schema.ts";
import { parseStored } from "./storage-error.ts";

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
  /** The search that found it, until that search has a receipt. */
  pending: string | null;
}

interface WorkFilter {
  merged?: boolean;
  /** Works that this source, and no other, found. */
  onlyIn?: string;
}

const PAGE = 5000;

const rowsOf = (rows: readonly (readonly (string | null)[])[]) => sql.join(rows.map((row) => sql`(${sql.join(row)})`));
const jsonOf = (list: readonly unknown[] | undefined) => (list ? JSON.stringify(list) : null);

const OUTLINE = ["key", "work", "pending", "reasons", "pairs"] as const;
type Row = Pick<Tables["records"], (typeof OUTLINE)[number]>;

export const outlineOf = ({ key, work, pending, reasons, pairs }: Row): Outline => ({
  key,
  work,
  pending,
  reasons: reasons === null ? undefined : parseStored(reasons),
  pairs: pairs === null ? undefined : parseStored(pairs),
});

/** Notes that these records have been grouped again, unless they have changed once more since. */
export async function markRegrouped(
  db: Sql,
  project: string,
  regrouped: readonly (readonly [key: string, hash: string])[],
): Promise<void> {
  for (const chunk of inChunks(regrouped)) {
    await sql`with done (key, hash) as (values ${rowsOf(chunk)})
      update records set "toRegroup" = null from done
      where records.project = ${project} and records.key = done.key and records.hash = done.hash`.execute(db);
  }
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
    const select = this.#records(project).select(OUTLINE);
    for (let after: string | undefined = ""; after !== undefined;) {
      const page: Outline[] = (await select.where("key", ">", after).orderBy("key").limit(PAGE).execute()).map(
        outlineOf,
      );
      yield page;
      after = page[PAGE - 1]?.key;
    }
  }

  /** The work of each record that has a receipt, in order of work. */
  settled(project: string): Promise<Pick<Placement, "key" | "work">[]> {
    return this.#records(project).select(["key", "work"]).where("pending", "is", null).orderBy("work").execute();
  }

  /** The records that these searches have pending, and those that have changed since they were grouped. */
  async ungrouped(project: string, searches: readonly string[]): Promise<{ pending: Outline[]; changed: string[] }> {
    const pending: Row[][] = [];
    for (const search of searches)
      pending.push(await this.#records(project).select(OUTLINE).where("pending", "=", search).execute());
    const changed = await this.#records(project).select("key").where("toRegroup", "is not", null).execute();
    return { pending: pending.flat().map(outlineOf), changed: changed.map(({ key }) => key) };
  }

  /** Every record of the works that hold these records. */
  async groupedWith(project: string, keys: readonly string[]): Promise<Outline[]> {
    const rows: Row[][] = [];
    for (const chunk of inChunks(keys)) {
      const works = this.#records(project).select("work").where("key", "in", chunk);
      rows.push(await this.#records(project).select(OUTLINE).where("work", "in", works).execute());
    }
    return rows.flat().map(outlineOf);
  }

  /** How many records have a receipt. As a difference, it is read from the indexes alone. */
  async countSettled(project: string): Promise<number> {
    const count = sql`select count(*) from records where project = ${project}`;
    const select = sql<{ settled: number }>`select (${count}) - (${count} and pending is not null) as settled`;
    return Number((await select.execute(this.#database.read)).rows[0]?.settled);
  }

  /** Every uncertain or linked pair, once. */
  async pairs(project: string): Promise<NotedPair[]> {
    const rows = await this.#records(project).select(OUTLINE).where("pairs", "is not", null).orderBy("key").execute();
    return rows.map(outlineOf).flatMap(({ key, pairs = [] }) => pairs.filter(({ pair }) => pair[0] === key));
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
}
