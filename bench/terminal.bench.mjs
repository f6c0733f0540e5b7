// What a command costs, start-up included, beside a Node that does nothing.
import { execFileSync } from "node:child_process";
import { createWriteStream, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import { report, scratchFolder, time } from "./measure.mjs";
import { syntheticRecords, TOPICS } from "./synthetic.mjs";

const SIZE = Number(process.env.RECORDS ?? 200_000);
const folder = scratchFolder();
const cli = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
const node = (...words) =>
  execFileSync(process.execPath, words, { cwd: folder, stdio: ["ignore", "pipe", "ignore"], maxBuffer: 2 ** 30 });
const lumen = (...words) => node(cli, ...words, "--home", join(folder, "home"));

const bare = await time(() => node("-e", "0"), 21);
const help = await time(() => lumen("--help"), 21);
report("node -e 0", bare, "ms");
report("lumen --help", help, "ms");
report("  as a multiple of bare Node", help / bare, "×", { most: 2 });

await pipeline(
  function* () {
    for (const record of syntheticRecords(SIZE)) yield `${JSON.stringify(record)}\n`;
  },
  createWriteStream(join(folder, "records.jsonl")),
);
report(
  `lumen library add, ${SIZE} records`,
  (await time(() => lumen("library", "add", "big", "records.jsonl"))) / 1000,
  "s",
);

/** Three blocks of 20 terms, different for each `shift`, so that nothing is remembered from an earlier test. */
function strategy(shift) {
  const words = TOPICS.flat();
  const block = (from) =>
    Array.from({ length: 20 }, (_, n) => `"${words[(from + n + shift * 21) % words.length]}"`).join(" OR ");
  return `1. ${block(0)}\n2. ${block(20)}\n3. ${block(40)}\n4. #1 AND #2 AND #3`;
}

lumen("new", "Smartphones and sleep", "--project", "p", "--source", "library:big", "--no-clarify");
lumen("box", "--advised-range", `0-${SIZE}`);
const status = await time(() => lumen("status"), 11);
report("lumen status", status, "ms", { most: 300 });

// `status` loads less than any other command, so start-up is that of one that loads every operation and reads little.
const startUp = await time(() => lumen("receipts"), 11);
report("lumen receipts, as start-up", startUp, "ms");

const tests = [];
for (let shift = 0; shift < 5; shift++) {
  writeFileSync(join(folder, "strategy.txt"), strategy(shift));
  lumen("strategy", "set", "strategy.txt");
  tests.push(await time(() => lumen("test")));
}
report("lumen test, 60 terms, first time, less start-up", tests[0] - startUp, "ms", { most: 300 });
report("  the median of five different strategies", tests.sort((a, b) => a - b)[2] - startUp, "ms", { most: 300 });

lumen("approve");
let retrieved = 0;
const run = await time(() => {
  retrieved = JSON.parse(lumen("run", "--json")).receipts[0].retrieved;
});
report(`lumen run, ${retrieved} hits, deduplicated`, run / 1000, "s");
report("lumen export --format ris", (await time(() => lumen("export", "--format", "ris"))) / 1000, "s");
