// Reads over HTTP from a large project, alone and while many streams are open and a heavy search runs.
import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { openLumen } from "../dist/index.js";
import { percentile, report, scratchFolder, time } from "./measure.mjs";
import { startServer } from "./processes.mjs";
import { syntheticRecords } from "./synthetic.mjs";

const WORKS = Number(process.env.RECORDS ?? 100_000);
const EVENTS = 10_000;
const folder = scratchFolder();
const file = join(folder, "records.jsonl");
await pipeline(function* () {
  for (const record of syntheticRecords(WORKS)) yield `${JSON.stringify(record)}\n`;
}, createWriteStream(file));

const lumen = openLumen({ home: join(folder, "home") });
await lumen.libraries.add("big", [file]);
for (const project of ["large", "heavy"]) {
  await lumen.call("newProject", {
    project,
    question: "Everything",
    strategy: "year:1900..",
    sources: ["library:big"],
    clarify: false,
  });
  await lumen.call("approve", { project });
}
let { box } = await lumen.call("run", { project: "large", skipTest: true });
while (box.seq < EVENTS)
  box = await lumen.call("editBox", { project: "large", openQuestions: [`Question ${box.seq}`] });
await lumen.close();

const { url, token, stop } = await startServer(folder);
const headers = { Authorization: `Bearer ${token}` };

async function call(path, input) {
  const response = await fetch(url + path, { method: "POST", headers, body: JSON.stringify(input) });
  if (!response.ok) throw new Error(await response.text());
  return (await response.arrayBuffer()).byteLength;
}

const large = { project: "large" };
await call("/api/get-plan", large);
report(
  `The box of ${box.papersFound.unique} works and ${box.seq} events`,
  await time(() => call("/api/status", large), 101),
  "ms",
  { most: 20 },
);
let ranking = true;
const firstPage = time(() => call("/api/list-papers", large)).finally(() => {
  ranking = false;
});
const whileRanking = [];
for (; ranking; await sleep(10)) whileRanking.push(await time(() => call("/api/get-plan", large)));
report("The first page of papers, ranked", await firstPage, "ms");
report("  other reads meanwhile, 99th percentile", percentile(whileRanking, 0.99), "ms", { most: 100 });
report("A later page", await time((run) => call("/api/list-papers", { ...large, offset: 5000 * run }), 11), "ms");
report("Export as RIS", (await time(() => call("/api/export", { ...large, format: "ris" }))) / 1000, "s");

const leave = new AbortController();
for (let stream = 0; stream < 100; stream++) {
  const { body } = await fetch(`${url}/api/projects/heavy/events`, { headers, signal: leave.signal });
  body.pipeTo(new WritableStream()).catch(() => {});
}
let searching = true;
const search = time(() => call("/api/run", { project: "heavy", skipTest: true })).finally(() => {
  searching = false;
});
const reads = [];
while (searching) {
  reads.push(await time(() => call(reads.length % 2 ? "/api/status" : "/api/get-plan", large)));
  await sleep(10);
}
report(`A search of ${WORKS} hits, with 100 streams open`, (await search) / 1000, "s");
report(`Reads meanwhile (${reads.length}), median`, percentile(reads, 0.5), "ms");
report("Reads meanwhile, 99th percentile", percentile(reads, 0.99), "ms", { most: 100 });
leave.abort();
report("The server's peak memory", await stop(), "MB");
