import { rmSync } from "node:fs";
import { crc32 } from "node:zlib";
import { sha256 } from "../../base/hash.ts";
import { faultOf } from "../../files/disk-fault.ts";
import { bytesOf, Database } from "./database.ts";

/** Raise it when the bytes of a result come to mean something else. */
const ENCODING = 2;
const DISK_BYTES = 256 * 2 ** 20;
/** Anything quicker is computed again sooner than it is stored. */
const WORTH_STORING_MS = 1;

/**
 * Results for one generation of a library, shared between processes through a file.
 * Keys are stored hashed, so that no search's words outlast its project.
 * The file is never needed: when it is busy, unwritable or damaged, results are computed again.
 */
export class ResultCache {
  readonly #path: string;
  readonly #generation: string;
  readonly #unsaved = new Map<string, Uint8Array>();
  #database: Database | undefined;
  #saving: NodeJS.Immediate | undefined;

  constructor(path: string, generation: string) {
    this.#path = path;
    this.#generation = `${generation} ${ENCODING}`;
  }

  get(key: string, compute: () => ArrayBufferView): Uint8Array {
    const stored = this.#stored(key);
    if (stored) return stored;
    const start = performance.now();
    const bytes = bytesOf(compute());
    if (performance.now() - start < WORTH_STORING_MS) return bytes;
    this.#unsaved.set(key, bytes);
    // One transaction serves all the searches that follow each other at once.
    this.#saving ??= setImmediate(() => this.#save());
    return bytes;
  }

  #save(): void {
    clearImmediate(this.#saving);
    this.#saving = undefined;
    if (this.#unsaved.size === 0) return;
    this.#ifPossible((database) => {
      database.exec("BEGIN IMMEDIATE");
      database.run(
        `DELETE FROM results WHERE generation <> ? OR (
           SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size
         ) > ${DISK_BYTES}`,
        this.#generation,
      );
      for (const [key, bytes] of this.#unsaved) {
        database.run(
          "REPLACE INTO results VALUES (?, ?, ?, ?)",
          sha256(key),
          this.#generation,
          this.#sum(key, bytes),
          bytes,
        );
      }
      database.exec("COMMIT");
    });
    this.#unsaved.clear();
  }

  close(): void {
    this.#save();
    this.#disconnect();
  }

  #disconnect(): void {
    this.#database?.close();
    this.#database = undefined;
  }

  #stored(key: string): Uint8Array | undefined {
    const stored = this.#ifPossible((database) =>
      database.get<{ sum: number; bytes: Uint8Array | null }>(
        "SELECT sum, bytes FROM results WHERE key = ?",
        sha256(key),
      ),
    );
    const bytes = stored?.bytes ?? new Uint8Array();
    return stored?.sum === this.#sum(key, bytes) ? bytes : undefined;
  }

  /** The file is not synced to disk, so each result carries proof that it is whole and current. */
  #sum(key: string, bytes: Uint8Array): number {
    const seed = crc32(this.#generation + key);
    return bytes.length > 0 ? crc32(bytes, seed) : seed;
  }

  #ifPossible<Result>(work: (database: Database) => Result): Result | undefined {
    try {
      if (!this.#database) {
        this.#database = new Database(this.#path, 20);
        this.#database.exec(`
          PRAGMA page_size = 16384; PRAGMA synchronous = OFF;
          CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, generation TEXT, sum INTEGER, bytes BLOB)`);
      }
      return work(this.#database);
    } catch (error) {
      this.#disconnect();
      if (faultOf(error) === "damaged") rmSync(this.#path, { force: true });
      return undefined;
    }
  }
}
