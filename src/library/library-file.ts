import { randomUUID } from "node:crypto";
import { rmSync, statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { say } from "../base/phrase.ts";
import { faultOf } from "../files/disk-fault.ts";
import { sqliteLocation } from "../files/sqlite-location.ts";
import type { EngineName } from "./engine.ts";
import { libraryError } from "./library-errors.ts";
import { Database } from "./sqlite/database.ts";

const FORMAT_VERSION = 1;
/** "Lumn", by which the file is told from other SQLite databases. */
const APPLICATION_ID = 0x4c756d6e;
const READ_WAIT_MS = 10_000;
const WRITE_WAIT_MS = 600_000;

export interface Contents {
  engine: EngineName;
  records: number;
  /** New at every change, so that nothing computed before is taken for current. */
  generation: string;
}

export const cachePathOf = (path: string): string => `${path}-cache`;

export function deleteLibraryFiles(path: string): void {
  for (const file of [path, `${path}-wal`, `${path}-shm`, cachePathOf(path), `${cachePathOf(path)}-journal`]) {
    rmSync(file, { force: true });
  }
}

/** For tidying, whose failure must not take the place of the outcome that the caller is about to report. */
function regardless(tidy: () => unknown): void {
  try {
    tidy();
  } catch {}
}

const identityOf = (path: string) => statSync(path, { throwIfNoEntry: false, bigint: true })?.ino;

/** A library's one file. Until a first import has been committed it has no contents, and there is no library. */
export class LibraryFile {
  readonly path: string;
  readonly database: Database;
  readonly #identity: bigint | undefined;

  constructor(path: string) {
    this.path = path;
    this.database = new Database(sqliteLocation(path), READ_WAIT_MS);
    this.#identity = identityOf(path);
  }

  /** Opens the file in a write transaction, once no other process has one. */
  static async lock(path: string, signal?: AbortSignal): Promise<LibraryFile> {
    const deadline = Date.now() + WRITE_WAIT_MS;
    let file = new LibraryFile(path);
    try {
      for (;;) {
        signal?.throwIfAborted();
        const isLocked = file.#tryToLock(Date.now() > deadline);
        if (!file.isInPlace()) {
          file.close();
          file = new LibraryFile(path);
        } else if (isLocked) {
          return file;
        }
        await setTimeout(50 + Math.random() * 50);
      }
    } catch (error) {
      file.close();
      throw error;
    }
  }

  #tryToLock(isLastTry: boolean): boolean {
    try {
      this.#beginWriting();
      return true;
    } catch (error) {
      this.database.rollBack();
      if (this.isInPlace() && (faultOf(error) !== "busy" || isLastTry)) throw error;
      return false;
    }
  }

  #beginWriting(): void {
    const { database } = this;
    // SQLite's own waiting would block the thread, which may be the one that has to finish the other import.
    database.exec("PRAGMA busy_timeout = 0");
    if (!this.#isLaidOut()) {
      database.exec("PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; BEGIN IMMEDIATE");
      if (!this.#isLaidOut()) {
        database.exec(`
          PRAGMA application_id = ${APPLICATION_ID};
          PRAGMA user_version = ${FORMAT_VERSION};
          CREATE TABLE library (id TEXT NOT NULL, engine TEXT, records INTEGER, generation TEXT)`);
        database.run("INSERT INTO library (id) VALUES (?)", randomUUID());
      }
      database.exec("COMMIT");
    }
    database.exec("PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 0; BEGIN IMMEDIATE");
  }

  #isLaidOut(): boolean {
    const header = this.database.get<{ application: number; version: number; tables: number }>(
      `SELECT application_id AS application, user_version AS version, (SELECT count(*) FROM sqlite_schema) AS tables
       FROM pragma_application_id, pragma_user_version`,
    );
    if (header?.tables === 0) return false;
    if (header?.application !== APPLICATION_ID)
      throw libraryError("damaged", this.path, say`it is not a Lumen library`);
    if (header.version > FORMAT_VERSION) throw libraryError("too-new", this.path);
    return true;
  }

  /** False once the library has been removed, even if another now has its name. */
  isInPlace(): boolean {
    return this.#identity !== undefined && identityOf(this.path) === this.#identity;
  }

  /** Stays the same through every import, failed ones included. */
  id(): string {
    const id = this.database.get<{ id: string }>("SELECT id FROM library")?.id;
    if (!id) throw libraryError("damaged", this.path);
    return id;
  }

  contents(): Contents | undefined {
    if (!this.#isLaidOut()) return undefined;
    return this.database.get<Contents>("SELECT engine, records, generation FROM library WHERE generation IS NOT NULL");
  }

  commit({ engine, records, generation }: Contents): void {
    this.database.run("UPDATE library SET engine = ?, records = ?, generation = ?", engine, records, generation);
    this.database.exec("COMMIT");
    if (!this.isInPlace()) throw libraryError("busy", this.path, say`it was removed during the import`);
  }

  /** Call it while holding the lock, so that no import can be under way. */
  delete(): void {
    // Windows deletes no open file, which protects other processes as the lock does elsewhere.
    if (process.platform === "win32") this.close();
    deleteLibraryFiles(this.path);
  }

  /** After a first import has failed. A file that stays is no library, so it does no harm. */
  discard(): void {
    if (this.isInPlace()) regardless(() => this.delete());
  }

  /** Gives up the lock, and empties the log into the file, so that a copy of the file alone is whole. */
  unlock(): void {
    regardless(() => {
      this.database.rollBack();
      this.database.exec("PRAGMA busy_timeout = 200; PRAGMA wal_checkpoint(TRUNCATE)");
    });
    this.close();
  }

  /** Rolls back whatever has not been committed. */
  close(): void {
    this.database.close();
  }
}
