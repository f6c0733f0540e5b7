import { type Kysely, sql } from "kysely";
import { batchesOf } from "../base/batches.ts";
import { LumenError } from "../base/errors.ts";
import { say } from "../base/phrase.ts";
import type { Actor, Blob } from "./entry.ts";

export interface Tables {
  format: { version: number };
  /** The head of each chain, and the projected state at that head. */
  projects: { id: string; seq: number; hash: string; state: string; stateVersion: number };
  events: { project: string; seq: number; type: string; key: string | null; body: string; hash: string };
  blobs: { project: string; hash: string; kind: Blob["kind"]; body: string };
  /** Projected: the latest version of each record found. `pending` names its search until that has a receipt. */
  records: {
    project: string;
    key: string;
    hash: string;
    work: string;
    pending: string | null;
    reasons: string | null;
    pairs: string | null;
    /** 1 from when it changes, or loses a record that it was grouped with, until it is grouped again. */
    toRegroup: number | null;
  };
  /** A cache of what records are matched by: see match-keys.ts. */
  match_keys: { project: string; version: number; part: number; records: string; keys: string };
  /** Projected: which search found which record. */
  findings: { project: string; search: string; record: string; hash: string };
  /** How far each viewer has read. Not history, so not in the chain. */
  views: { project: string; viewer: string; seq: number };
  leases: { project: string; name: string; holder: string; expiresAt: string };
  tokens: Actor & { hash: string; projects: string; createdAt: string; revokedAt: string | null };
  /** A server's running and recent calls, and their events. */
  jobs: {
    id: string;
    operation: string;
    project: string | null;
    grant: string;
    input: string;
    state: "running" | "cancelling" | "ended";
    startedAt: string;
    endedAt: string | null;
  };
  job_events: { job: string; project: string | null; number: number; type: string; data: string };
}

export type Sql = Kysely<Tables>;

/** A database on either engine. */
export interface Database {
  readonly read: Sql;
  /** Runs `work` in one transaction, while no other writer holds the same `lock`. */
  write<Result>(lock: string, work: (transaction: Sql) => Promise<Result>): Promise<Result>;
  /** Clears what has been deleted out of the engine's own log, where that is in Lumen's hands. */
  scrub?(): Promise<void>;
  close(): Promise<void>;
}

// Append only: entry n takes a database from format version n to n + 1, on SQLite and PostgreSQL alike.
const MIGRATIONS: readonly (readonly string[])[] = [
  [
    `create table projects (id text primary key, seq integer not null, hash text not null, state text not null,
      "stateVersion" integer not null)`,
    `create table events (project text not null, seq integer not null, type text not null, key text,
      body text not null, hash text not null, primary key (project, seq))`,
    "create unique index events_by_key on events (project, key) where key is not null",
    "create index events_by_type on events (project, type, seq)",
    `create table blobs (project text not null, hash text not null, kind text not null, body text not null,
      primary key (project, hash))`,
    `create table records (project text not null, key text not null, hash text not null, work text not null,
      pending text, reasons text, pairs text, "toRegroup" integer, primary key (project, key))`,
    "create index records_by_work on records (project, work, key)",
    "create index records_in_pairs on records (project, key) where pairs is not null",
    "create index records_pending on records (project, pending) where pending is not null",
    `create index records_to_regroup on records (project, key) where "toRegroup" is not null`,
    `create table match_keys (project text not null, version integer not null, part integer not null,
      records text not null, keys text not null, primary key (project, version, part))`,
    `create table findings (project text not null, search text not null, record text not null, hash text not null,
      primary key (project, search, record))`,
    "create index findings_by_record on findings (project, record)",
    `create table views (project text not null, viewer text not null, seq integer not null,
      primary key (project, viewer))`,
    `create table leases (project text not null, name text not null, holder text not null,
      "expiresAt" text not null, primary key (project, name))`,
    `create table tokens (name text primary key, role text not null, hash text not null unique,
      projects text not null, "createdAt" text not null, "revokedAt" text)`,
    `create table jobs (id text primary key, operation text not null, project text, "grant" text not null,
      input text not null, state text not null, "startedAt" text not null, "endedAt" text)`,
    `create table job_events (job text not null, project text, number integer not null, type text not null,
      data text not null, primary key (job, number))`,
  ],
];

export const FORMAT_VERSION = MIGRATIONS.length;

async function storedVersion(db: Sql): Promise<number> {
  const version = (await db.selectFrom("format").select("version").executeTakeFirst())?.version ?? 0;
  if (version <= FORMAT_VERSION) return version;
  throw new LumenError(
    "failed",
    "newer-format",
    say`This journal has format ${version}, from a newer Lumen; this one reads up to ${FORMAT_VERSION}.`,
    { next: say`Upgrade Lumen. Nothing was changed.` },
  );
}

/** Brings the database to the current format in one transaction, so an interrupted migration changes nothing. */
export async function migrate(database: Database): Promise<void> {
  // Whatever made this first read fail, other than a missing table, fails again below.
  if ((await storedVersion(database.read).catch(() => 0)) === FORMAT_VERSION) return;
  await database.write("format", async (db) => {
    await sql`create table if not exists format (version integer not null)`.execute(db);
    for (const statement of MIGRATIONS.slice(await storedVersion(db)).flat()) await sql.raw(statement).execute(db);
    await db.deleteFrom("format").execute();
    await db.insertInto("format").values({ version: FORMAT_VERSION }).execute();
  });
}

/** Splits rows so that one statement stays below both engines' limits on parameters. */
export const inChunks = <Row>(rows: readonly Row[], size = 500): Row[][] => batchesOf(rows, size);
