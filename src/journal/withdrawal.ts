import { sql } from "kysely";
import type { Sql } from "./schema.ts";

/** Forgets what one search found. Records that were grouped with it count as new, and so are grouped again. */
export async function applyWithdrawal(db: Sql, project: string, search: string): Promise<void> {
  const ofProject = sql`project = ${project}`;
  const found = sql`(select record from findings where ${ofProject} and search = ${search})`;
  const others = sql`from findings where ${ofProject} and record = records.key and search <> ${search}`;
  const statements = [
    sql`update records set "toRegroup" = 1 where ${ofProject} and pairs is not null`,
    sql`update records set work = key, reasons = null, "toRegroup" = 1
      where ${ofProject} and work in (select work from records where ${ofProject} and key in ${found})`,
    sql`delete from records where ${ofProject} and key in ${found} and not exists (select 1 ${others})`,
    // A version of a record that only this search brought gives way to one that another did.
    sql`update records set hash = (select min(hash) ${others})
      where ${ofProject} and key in ${found} and hash not in (select hash ${others})`,
    sql`delete from findings where ${ofProject} and search = ${search}`,
  ];
  for (const statement of statements) await statement.execute(db);
}
