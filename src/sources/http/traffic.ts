import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync, type DatabaseSyncInstance } from "@photostructure/sqlite";

const CACHE_MS = 10 * 60_000;
/** No turn is ever put off for this long, so a later one means that the clock was set back. */
const LONGEST_WAIT_MS = 5 * 60_000;

export interface CachedReply {
  body: string;
  receivedAt: number;
}

/** What all Lumen processes on one home share: whose turn it is at each source, and recent replies. */
export class Traffic {
  readonly #database: DatabaseSyncInstance;

  constructor(home: string | undefined) {
    if (home) mkdirSync(home, { recursive: true, mode: 0o700 });
    this.#database = new DatabaseSync(home ? join(home, "requests.db") : ":memory:", { timeout: 10_000 });
    this.#database.exec(`
      PRAGMA synchronous = OFF;
      PRAGMA secure_delete = ON;
      CREATE TABLE IF NOT EXISTS turns (source TEXT PRIMARY KEY, next INTEGER NOT NULL);
      CREATE TABLE IF NOT EXISTS replies (key TEXT PRIMARY KEY, receivedAt INTEGER NOT NULL, body TEXT NOT NULL);
    `);
    this.#database.prepare("DELETE FROM replies WHERE receivedAt < ?").run(Date.now() - CACHE_MS);
  }

  /** Takes the source's turn and returns 0, or returns the milliseconds until the next one. */
  takeTurn(source: string, intervalMs: number): number {
    const now = Date.now();
    const { changes } = this.#database
      .prepare(
        "INSERT INTO turns VALUES (?, ?) ON CONFLICT DO UPDATE SET next = excluded.next WHERE next <= ? OR next > ?",
      )
      .run(source, now + intervalMs, now, now + LONGEST_WAIT_MS);
    if (changes > 0) return 0;
    const { next } = this.#database.prepare("SELECT next FROM turns WHERE source = ?").get(source);
    return Math.max(1, next - Date.now());
  }

  /** Keeps every process away from a source that has asked for a pause. */
  pause(source: string, milliseconds: number): void {
    this.#database
      .prepare("UPDATE turns SET next = max(next, ?) WHERE source = ?")
      .run(Math.ceil(Date.now() + milliseconds), source);
  }

  cached(key: string): CachedReply | undefined {
    const now = Date.now();
    return this.#database
      .prepare("SELECT body, receivedAt FROM replies WHERE key = ? AND receivedAt BETWEEN ? AND ?")
      .get(key, now - CACHE_MS, now);
  }

  remember(key: string, body: string): void {
    this.#database.prepare("DELETE FROM replies WHERE receivedAt < ?").run(Date.now() - CACHE_MS);
    this.#database.prepare("INSERT OR REPLACE INTO replies VALUES (?, ?, ?)").run(key, Date.now(), body);
  }

  close(): void {
    this.#database.close();
  }
}
