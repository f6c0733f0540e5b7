// Stores a home and a full bundle, made from the fictional sample, as the fixtures of the current format version.
// Run it after a build, and only until that version is released: from then on they stand for what users have stored.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { openLumen } from "../dist/index.js";
import { storedFacts } from "../test/fixtures/stored-facts.mjs";

async function liveThroughSample(lumen) {
  await lumen.call("setSetting", { name: "sampleSize", value: "20" });
  await lumen.call("createSample", {});
  await lumen.call("test", {});
  await lumen.call("applyEdit", { edit: { kind: "require", clause: "nudg*" } });
  await lumen.call("test", {});
  await lumen.call("approve", { reason: "A fictional search for a stored example." });
  await lumen.call("run", {});

  const [first, second, third, ...others] = (await lumen.call("listWorks", {})).items.map(({ id }) => id);
  await lumen.call("judge", {
    judgements: [true, true, false, null].map((relevant, n) => ({ key: others[n], relevant })),
  });
  const exported = String(await buffer((await lumen.call("export", { format: "ris" })).chunks));
  const ris = `${exported.split(/(?=^TY {2}-)/m, 3).join("")}TY  - JOUR\nTI  - 抗生素處方 (fictional)\nER  - \n`;
  const files = [{ name: "fictional-embase.ris", base64: Buffer.from(ris).toString("base64") }];
  await lumen.call("import", { source: "embase", files, searchedOn: "2026-01-05", query: "nudg*:ti", hits: 4 });
  await lumen.call("decidePair", { pair: [first, second], same: true, reason: "One fictional trial." });
  await lumen.call("decidePair", { pair: [first, third], same: false });
  await lumen.ask({ project: "sample", question: "Do nudges reduce antibiotic prescribing?", clarify: false });
  await lumen.call("approve", { reason: "For fictional updates.", standing: true });
}

/** Moves what the write-ahead log holds into the file, and gives the first row of `query`. */
function checkpoint(path, query = "select 1") {
  const database = new DatabaseSync(path);
  const row = database.prepare(query).get();
  database.exec("pragma wal_checkpoint(truncate)");
  database.close();
  return row;
}

for (const name of Object.keys(process.env)) if (name.startsWith("LUMEN_")) delete process.env[name];
const home = mkdtempSync(join(tmpdir(), "lumen-fixture-"));
try {
  const lumen = openLumen({ home });
  await liveThroughSample(lumen);
  const facts = await storedFacts(lumen);
  const bundle = await buffer((await lumen.call("export", { format: "bundle", full: true })).chunks);
  await lumen.close();

  const library = "libraries/fictional-sample.sqlite";
  checkpoint(join(home, library));
  const { version } = checkpoint(join(home, "journal.sqlite"), "select version from format");
  const files = Object.fromEntries(
    ["journal.sqlite", "settings.json", library].map((name) => [name, readFileSync(join(home, name))]),
  );
  const stored = Buffer.concat([...Object.values(files), gunzipSync(bundle)]);
  // A lease names its holder as "HOST PID", and a bare host name may be an ordinary word.
  for (const trace of [home, process.cwd(), `${hostname()} ${process.pid}`]) {
    if (stored.includes(trace)) throw new Error(`The fixtures would hold "${trace}".`);
  }

  const folder = join("test", "fixtures", `format-${version}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "home.zip"), zipSync(files, { level: 9 }));
  writeFileSync(join(folder, "sample.lumen.gz"), bundle);
  writeFileSync(join(folder, "facts.json"), `${JSON.stringify(facts)}\n`);
  console.log(`Wrote ${folder}.`);
} finally {
  rmSync(home, { recursive: true, force: true });
}
