import { sql } from "kysely";
import type { Database, Sql } from "./schema.ts";

/** The table is made on first use and is no part of the format, so that a read-only home without it still opens. */
const makeTable = (db: Sql) =>
  sql`create table if not exists results (project text not null, name text not null, inputs text not null,
    value text not null, primary key (project, name))`.execute(db);

export async function forgetResults(db: Sql, project: string): Promise<void> {
  await makeTable(db);
  await sql`delete from results where project = ${project}`.execute(db);
}

/** Small results that are slow to compute, kept for other processes. One that cannot be kept or read is just not there. */
export class Results {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** The value, if it was made from the same `inputs`. The caller names its type. */
  async get<Value>(project: string, name: string, inputs: string): Promise<Value | undefined> {
    return sql<{
      value: string;
    }>`select value from results where project = ${project} and name = ${name} and inputs = ${inputs}`
      .execute(this.#database.read)
      .then(({ rows: [row] }) => row && JSON.parse(row.value))
      .catch(() => undefined);
  }

  async set(project: string, name: string, inputs: string, value: unknown): Promise<void> {
    await this.#database
      .write(project, async (db) => {
        await makeTable(db);
        // The project may have been deleted while this was computed.
        await sql`insert into results select id, ${name}, ${inputs}, ${JSON.stringify(value)} from projects where id = ${project}
          on conflict (project, name) do update set inputs = excluded.inputs, value = excluded.value`.execute(db);
      })
      .catch(() => {});
  }
}
