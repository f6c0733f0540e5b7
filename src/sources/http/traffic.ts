import { existsSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { faultOf } from "../../files/disk-fault.ts";

const FILE = "requests.db";
const CACHE_MS = 10 * 60_000;
/** No turn is ever put off for this long, so a later one means that the clock was set back. */
const LONGEST_WAIT_MS = 5 * 60_000;

export interface CachedReply {
  body: string;
  receivedAt: number;
}

const dropExpired = (database: DatabaseSync) =>
  database.prepare("DELETE FROM replies WHERE receivedAt < ?").run(Date.now() - CACHE_MS);

/**
 * What all Lumen processes on one home share: whose turn it is at each source, and recent replies.
 * None of it needs keeping: a damaged file is made anew, and memory stands in for one that cannot be written.
 */
export class Traffic {
  #path: string | undefined;
  #database: DatabaseSync | undefined;

  constructor(home: string | undefined) {
    this.#path = home && join(home, FILE);
  }

  /** Takes the source's turn and returns 0, or returns the milliseconds until the next one. */
  takeTurn(source: string, intervalMs: number): number {
    return this.#use((database) => {
      const now = Date.now();
      const { changes } = database
        .prepare(
          "INSERT INTO turns VALUES (?, ?) ON CONFLICT DO UPDATE SET next = excluded.next WHERE next <= ? OR next > ?",
        )
        .run(source, now + intervalMs, now, now + LONGEST_WAIT_MS);
      if (changes > 0) return 0;
      const turn = database.prepare("SELECT next FROM turns WHERE source = ?").get(source);
      return Math.max(1, Number(turn?.next) - Date.now());
    });
  }

  /** Keeps every process away from a source that has asked for a pause. */
  pause(source: string, milliseconds: number): void {
    this.#use((database) =>
      database
        .prepare("UPDATE turns SET next = max(next, ?) WHERE source = ?")
        .run(Math.ceil(Date.now() + milliseconds), source),
    );
  }

  cached(key: string): CachedReply | undefined {
    const now = Date.now();
    const row = this.#use((database) =>
      database
        .prepare("SELECT body, receivedAt FROM replies WHERE key = ? AND receivedAt BETWEEN ? AND ?")
        .get(key, now - CACHE_MS, now),
    );
    return row && { body: String(row.body), receivedAt: Number(row.receivedAt) };
  }

  remember(key: string, body: string): void {
    this.#use((database) => {
      dropExpired(database);
      database.prepare("INSERT OR REPLACE INTO replies VALUES (?, ?, ?)").run(key, Date.now(), body);
    });
  }

  forgetReplies(): void {
    if (this.#path && existsSync(this.#path)) this.#use((database) => database.exec("DELETE FROM replies"));
  }

  close(): void {
    this.#database?.close();
    this.#database = undefined;
  }

  #open(): DatabaseSync {
    if (this.#path) mkdirSync(dirname(this.#path), { recursive: true, mode: 0o700 });
    this.#database = new DatabaseSync(this.#path ?? ":memory:", { timeout: 10_000 });
    this.#database.exec(`
      PRAGMA synchronous = OFF;
      PRAGMA secure_delete = ON;
      CREATE TABLE IF NOT EXISTS turns (source TEXT PRIMARY KEY, next INTEGER NOT NULL);
      CREATE TABLE IF NOT EXISTS replies (key TEXT PRIMARY KEY, receivedAt INTEGER NOT NULL, body TEXT NOT NULL);
    `);
    dropExpired(this.#database);
    return this.#database;
  }

  #use<Result>(work: (database: DatabaseSync) => Result, isFirstTry = true): Result {
    try {
      return work(this.#database ?? this.#open());
    } catch (error) {
      this.close();
      const fault = faultOf(error);
      if (!this.#path || !fault || fault === "busy") throw error;
      if (!(isFirstTry && fault === "damaged" && removed(this.#path))) this.#path = undefined;
      return this.#use(work, false);
    }
  }
}

function removed(path: string): boolean {
  try {
    rmSync(path, { force: true });
    return true;
  } catch {
    return false;
  }
}
