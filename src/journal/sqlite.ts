import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync, type SQLInputValue } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import {
  CompiledQuery,
  type DatabaseConnection,
  Kysely,
  SqliteAdapter,
  type SqliteDatabase,
  SqliteDriver,
  SqliteIntrospector,
  SqliteQueryCompiler,
  type SqliteStatement,
  sql,
} from "kysely";
import { messageOf } from "../base/errors.ts";
import { sqliteLocation } from "../files/sqlite-location.ts";
import type { Database, Sql, Tables } from "./schema.ts";
import { explainDiskError } from "./storage-error.ts";

const SQLITE_BUSY = 5;
const LONGEST_WAIT_MS = 60_000;
const MOST_CACHED_STATEMENTS = 200;

/** Waits without blocking, since the writer that holds the lock may be in this very process. */
async function whenFree<Result>(attempt: () => Result | Promise<Result>): Promise<Result> {
  const deadline = Date.now() + LONGEST_WAIT_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!/database is locked/.test(messageOf(error)) || Date.now() > deadline) throw error;
      await sleep(2 + Math.random() * 10);
    }
  }
}

/** A plain BEGIN fails at once, without waiting, when another process has written since the first read. */
class ImmediateDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await whenFree(() => connection.executeQuery(CompiledQuery.raw("begin immediate")));
  }

  // SQLite rolls back by itself on a full disk. The error worth showing is that one, not "no transaction is active".
  override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
    await super.rollbackTransaction(connection).catch(() => {});
  }
}

/** Here, and not only around each operation, because an export is read after its operation has returned. */
function explaining<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw explainDiskError(error);
  }
}

async function emptyLog(db: Sql): Promise<void> {
  const { rows } = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(db);
  // A checkpoint reports in a row what any other statement throws.
  if (rows[0]?.busy) throw explainDiskError(Object.assign(new Error("database is locked"), { errcode: SQLITE_BUSY }));
}

function forKysely(connection: DatabaseSync): SqliteDatabase {
  const statements = new Map<string, SqliteStatement>();
  return {
    close: () => connection.close(),
    prepare(text) {
      const cached = statements.get(text);
      if (cached) return cached;
      const statement = explaining(() => connection.prepare(text));
      const prepared: SqliteStatement = {
        reader: statement.columns().length > 0,
        all: (values: readonly SQLInputValue[]) => explaining(() => statement.all(...values)),
        run: (values: readonly SQLInputValue[]) => explaining(() => statement.run(...values)),
        iterate: (values: readonly SQLInputValue[]) => statement.iterate(...values),
      };
      if (statements.size >= MOST_CACHED_STATEMENTS) statements.clear();
      statements.set(text, prepared);
      return prepared;
    },
  };
}

/** Opens a file, or a database in memory when there is no path. */
export async function openSqlite(path: string | undefined): Promise<Database> {
  if (path) mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const connection = explaining(() => new DatabaseSync(path ? sqliteLocation(path) : ":memory:", { timeout: 20 }));
  try {
    // `secure_delete` makes a deleted project gone from the file, not only from its index.
    // Records go into five indexes in random order, and with the default cache one commit writes a page several times.
    await whenFree(() =>
      connection.exec(
        "pragma journal_mode = wal; pragma synchronous = full; pragma secure_delete = on; pragma cache_size = -16000",
      ),
    );
  } catch (error) {
    connection.close();
    throw explainDiskError(error);
  }
  const read = new Kysely<Tables>({
    dialect: {
      createAdapter: () => new SqliteAdapter(),
      createDriver: () => new ImmediateDriver({ database: forKysely(connection) }),
      createIntrospector: (db) => new SqliteIntrospector(db),
      createQueryCompiler: () => new SqliteQueryCompiler(),
    },
  });
  return {
    read,
    write: (_lock, work) => read.transaction().execute(work),
    scrub: () => whenFree(() => emptyLog(read)),
    close: () => read.destroy(),
  };
}
