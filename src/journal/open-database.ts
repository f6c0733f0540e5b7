import { join } from "node:path";
import { type Database, migrate } from "./schema.ts";

/** A database in a temporary file, which SQLite removes however the process ends. */
export async function openScratchDatabase(): Promise<Database> {
  const database = await (await import("./sqlite.ts")).openSqlite("");
  await migrate(database);
  return database;
}

/** PostgreSQL when there is an address, else SQLite in the home folder, else SQLite in memory. */
export async function openDatabase({ home, url }: { home?: string; url?: string }): Promise<Database> {
  const database = url
    ? (await import("./postgres.ts")).openPostgres(url)
    : await (await import("./sqlite.ts")).openSqlite(home && join(home, "journal.sqlite"));
  try {
    await migrate(database);
  } catch (error) {
    await database.close();
    throw error;
  }
  return database;
}
