// Reading and writing export files, beside Reflib, the npm package that reads the most of these formats.
import { execFileSync } from "node:child_process";
import { createWriteStream, statSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import reflib from "@iebh/reflib";
import { readRecords, writeRecords } from "../dist/index.js";
import { report, scratchFolder, time } from "./measure.mjs";
import { syntheticRecords } from "./synthetic.mjs";

const count = Number(process.argv[2] ?? 20_000);
const records = [...syntheticRecords(count)];
const folder = scratchFolder();
const PEER_MODULES = { ris: "ris", "endnote-xml": "endnoteXml" };

async function speed(path, read) {
  const milliseconds = await time(async () => {
    const found = (await read()).length;
    if (found !== count) throw new Error(`${found} of ${count} records were read from ${path}`);
  }, 3);
  return statSync(path).size / 1000 / milliseconds;
}

for (const format of ["ris", "jsonl", "csv", "bibtex", "csl-json", "endnote-xml"]) {
  const path = join(folder, format);
  const writing = await time(() => pipeline(writeRecords(records, format), createWriteStream(path)));
  const { size } = statSync(path);
  const own = await speed(path, async () => (await readRecords(path)).records);
  report(
    `Read ${format}, ${count} records, ${Math.round(size / 1e6)} MB`,
    own,
    "MB/s",
    format === "ris" ? { least: 30 } : {},
  );
  if (PEER_MODULES[format]) {
    const peer = await speed(path, () => reflib.readFile(path, { module: PEER_MODULES[format] }));
    report("  Reflib", peer, "MB/s");
    report("  Lumen against Reflib", own / peer, "×", { least: 2 });
  }
  report(`Write ${format}`, size / 1000 / writing, "MB/s");
}

const cli = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
const lumen = (...words) =>
  execFileSync(process.execPath, [cli, "--home", "home", ...words], { cwd: folder, stdio: "pipe" });
lumen("new", "A benchmark", "--project", "p", "--no-clarify");
for (const command of [
  "convert ris --out out.csv",
  "import ris --source embase",
  "export --format ris --out out.ris",
]) {
  report(`lumen ${command}, ${count} records`, await time(() => lumen(...command.split(" "))), "ms");
}
