// A project on PostgreSQL beside the same on SQLite: time and size. Usage: node bench/team.bench.mjs [EMPTY_DATABASE_URL]
import { createWriteStream, statSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import pg from "pg";
import { openLumen } from "../dist/index.js";
import { report, scratchFolder, time } from "./measure.mjs";
import { syntheticRecords } from "./synthetic.mjs";

const RECORDS = 20_000;
const home = scratchFolder();
const file = join(home, "records.jsonl");
await pipeline(function* () {
  for (const record of syntheticRecords(RECORDS)) yield `${JSON.stringify(record)}\n`;
}, createWriteStream(file));

async function postgresBytes(url) {
  const client = new pg.Client(url);
  await client.connect();
  const { rows } = await client.query("select pg_database_size(current_database()) as bytes");
  await client.end();
  return Number(rows[0].bytes);
}

for (const databaseUrl of [null, ...process.argv.slice(2)]) {
  const name = databaseUrl ? "PostgreSQL" : "SQLite";
  const before = databaseUrl ? await postgresBytes(databaseUrl) : 0;
  const lumen = openLumen({ home, settings: { databaseUrl } });
  if (!databaseUrl) await lumen.libraries.add("big", [file]);
  await lumen.call("newProject", {
    project: "p",
    question: "Everything",
    strategy: "year:1900..",
    sources: ["library:big"],
  });
  await lumen.call("approve", {});
  report(`${name}: a run of ${RECORDS} hits`, (await time(() => lumen.call("run", { skipTest: true }))) / 1000, "s");
  report(`${name}: the box`, await time(() => lumen.call("status", {}), 51), "ms");
  await lumen.close();
  const after = databaseUrl ? await postgresBytes(databaseUrl) : statSync(join(home, "journal.sqlite")).size;
  report(`${name}: size`, (after - before) / RECORDS, "bytes/record");
}
