// Reports and bundles of a large project, each in a process of its own. No peer writes these, so the plain export of
// the same papers stands beside them.
import { spawnSync } from "node:child_process";
import { createWriteStream, statSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { writeRecords } from "../dist/index.js";
import { report, scratchFolder } from "./measure.mjs";
import { lumenProcess, usageOf } from "./processes.mjs";
import { syntheticRecords } from "./synthetic.mjs";

const count = Number(process.argv[2] ?? 100_000);
const folder = scratchFolder();

function lumen(command) {
  const start = performance.now();
  const { command: node, args, env } = lumenProcess(folder, command.split(" "));
  const { status, stdout, stderr } = spawnSync(node, args, { cwd: folder, env, encoding: "utf8" });
  if (status !== 0) throw new Error(`lumen ${command} failed: ${stdout}${stderr}`);
  return { stdout, seconds: (performance.now() - start) / 1000, ...usageOf(folder) };
}

await pipeline(writeRecords(syntheticRecords(count), "jsonl"), createWriteStream(join(folder, "records.jsonl")));
lumen("new Benchmark --project p --no-clarify");
lumen("import records.jsonl --source embase");
console.log(`${JSON.parse(lumen("status --json").stdout).papersFound.unique} works`);

for (const [command, hasGoal] of [
  ["export --format jsonl --out papers.jsonl"],
  ["export --format prisma-s --out report.md", true],
  ["export --format prisma-s --out report.docx", true],
  ["export --format flow-svg --out flow.svg", true],
  ["export --format bundle --out published.gz", true],
  ["export --format bundle --full --out full.gz", true],
  ["verify published.gz"],
  ["open full.gz --project copy"],
]) {
  const { seconds, cpu, megabytes } = lumen(command);
  report(`lumen ${command}`, seconds, "s", hasGoal && { most: 10 });
  report("  CPU", cpu / 1000, "s");
  report("  peak memory", megabytes, "MB", hasGoal && { most: 500 });
}
for (const file of ["published.gz", "full.gz"])
  report(`Size of ${file}`, statSync(join(folder, file)).size / 1e6, "MB");
