import { Kysely, PostgresDialect, sql } from "kysely";
import pg from "pg";
import type { Database, Tables } from "./schema.ts";

export function openPostgres(url: string): Database {
  const pool = new pg.Pool({ connectionString: url, connectionTimeoutMillis: 10_000 });
  // A connection that the server drops emits an error, which would end the process. Its query fails by itself.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  const read = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
  return {
    read,
    write: (lock, work) =>
      read.transaction().execute(async (transaction) => {
        await sql`select pg_advisory_xact_lock(hashtext(${`lumen ${lock}`}))`.execute(transaction);
        return work(transaction);
      }),
    close: () => read.destroy(),
  };
}
