// Imports and tests a library of made-up abstracts beside bare FTS5 and MiniSearch. RECORDS sets its size.
// With LUMEN_OPENSEARCH_URL set, it measures a library on that server instead.
import { execFileSync } from "node:child_process";
import { appendFileSync, createReadStream, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { DatabaseSync } from "node:sqlite";
import { fileURLToPath } from "node:url";
import { openLumen } from "../dist/index.js";
import { peakMegabytes, percentile, report, scratchFolder, time } from "./measure.mjs";
import { syntheticBatches, syntheticRecords, TOPICS } from "./synthetic.mjs";

const RECORDS = Number(process.env.RECORDS ?? 200_000);
const PEER_RECORDS = 50_000;
const METHODS =
  "intervention*, random*, trial*, placebo, therap*, cohort, survey*, questionnaire*, prevalence, behavio*, screening, follow up";
/** 60 terms, combined as (1 OR 2) AND 3 AND 4. */
const BLOCKS = [TOPICS[0], TOPICS[2], TOPICS[1], [...TOPICS[4], ...METHODS.split(", ")]];
/** A search that is too broad also gets advice, whose cost is timed on its own. */
const NEVER_TOO_BROAD = { tooBroadAbove: RECORDS + PEER_RECORDS };
const ADDED_WORDS = ["diabetes", "stroke", "vaccine", "insulin", "algorithm"];

const edited = (run) => BLOCKS.with(0, [...BLOCKS[0], ADDED_WORDS[run]]);
const lineOf = (terms) => terms.map((text) => (text.includes(" ") ? `"${text}"` : text)).join(" OR ");
const strategyOf = (blocks) =>
  [...blocks.map(lineOf), "#1 OR #2", "#5 AND #3 AND #4"].map((line, index) => `${index + 1}. ${line}`).join("\n");

const cpuSeconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;

const recordsIn = async function* (file) {
  for await (const line of createInterface({ input: createReadStream(file) })) yield JSON.parse(line);
};

async function newProject(lumen) {
  const plan = { sources: ["library:bench"], strategy: strategyOf(BLOCKS), clarify: false };
  await lumen.call("newProject", { project: "bench", question: "Do phones disturb the sleep of the young?", ...plan });
}

// Each of these runs in a process of its own, so that nothing is warm and the peak of memory is its own.
const steps = {
  async bareImport(folder) {
    const database = new DatabaseSync(join(folder, "bare.sqlite"));
    database.exec("CREATE VIRTUAL TABLE texts USING fts5(title, abstract, keywords); BEGIN");
    const insert = database.prepare("INSERT INTO texts VALUES (?, ?, ?)");
    const ms = await time(async () => {
      for await (const { title, abstract, keywords } of recordsIn(join(folder, "records.jsonl"))) {
        insert.run(title, abstract, keywords.join("; "));
      }
      database.exec("COMMIT");
    });
    return { ms, cpu: cpuSeconds() };
  },
  async import(folder, lumen) {
    const ms = await time(() => lumen.libraries.add("bench", [join(folder, "records.jsonl")]));
    await newProject(lumen);
    return { ms, cpu: cpuSeconds(), megabytes: peakMegabytes() };
  },
  async update(folder, lumen) {
    const file = join(folder, "update.jsonl");
    const records = [...syntheticRecords(100, { seed: 2 })].map((record, n) => ({
      ...record,
      id: n % 2 ? `s${n * 97}` : `new${n}`,
    }));
    appendFileSync(file, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
    return { ms: await time(() => lumen.libraries.add("bench", [file])) };
  },
  async test(_, lumen) {
    await lumen.call("getPlan", { project: "bench" });
    const start = performance.now();
    const { results } = await lumen.call("test", { project: "bench" });
    return { ms: performance.now() - start, hits: results["library:bench"].estimatedTotal };
  },
};

const inOwnProcess = (step, folder) =>
  JSON.parse(execFileSync(process.execPath, [fileURLToPath(import.meta.url), step, folder], { encoding: "utf8" }));

async function folderWithRecords(count) {
  const folder = scratchFolder();
  for await (const batch of syntheticBatches(count)) {
    appendFileSync(join(folder, "records.jsonl"), batch.map((record) => `${JSON.stringify(record)}\n`).join(""));
  }
  return folder;
}

function bareSearches(folder) {
  const database = new DatabaseSync(join(folder, "bare.sqlite"));
  const run = (sql) => (blocks) => {
    const [a, b, c, d] = blocks.map((terms) => terms.map((text) => text.replace(/^[^*]+/, '"$&"')).join(" OR "));
    return database.prepare(sql).all(`(${a} OR ${b}) AND (${c}) AND (${d})`);
  };
  return {
    count: run("SELECT count(*) AS hits FROM texts WHERE texts MATCH ?"),
    best: run("SELECT rowid FROM texts WHERE texts MATCH ? ORDER BY rank LIMIT 50"),
  };
}

async function againstBareFts5() {
  const folder = await folderWithRecords(RECORDS);
  const file = join(folder, "libraries", "bench.sqlite");
  console.log(`${RECORDS} records`);
  const [bareImport, imported] = [inOwnProcess("bareImport", folder), inOwnProcess("import", folder)];
  report("Import: bare FTS5 inserts", bareImport.ms / 1000, "s");
  report("Import: Lumen", imported.ms / 1000, "s");
  report("Import: Lumen over bare FTS5", imported.ms / bareImport.ms, "×", { most: 1.5 });
  report("Import: Lumen over bare FTS5, in processor time", imported.cpu / bareImport.cpu, "×");
  report("Import: peak memory", imported.megabytes, "MB", { most: 1024 });
  report("Size on disk", statSync(file).size / 2 ** 20, "MB");

  const firsts = [1, 2, 3].map(() => {
    rmSync(`${file}-cache`, { force: true });
    return inOwnProcess("test", folder);
  });
  const bare = bareSearches(folder);
  const [{ hits }] = bare.count(BLOCKS);
  // Bare FTS5 lets a phrase span two keywords, so it may find a few more.
  if (Math.abs(hits - firsts[0].hits) > hits / 100) throw new Error(`Lumen found ${firsts[0].hits}, FTS5 ${hits}.`);
  const first = percentile(
    firsts.map(({ ms }) => ms),
    0.5,
  );
  report(`First test of 60 terms (${firsts[0].hits} hits)`, first, "ms", { most: RECORDS > 200_000 ? 1500 : 300 });

  const lumen = openLumen({ home: folder, settings: NEVER_TOO_BROAD });
  const afterEdits = async (blocksOf, test) => {
    const times = [];
    for (let run = 0; run < ADDED_WORDS.length; run++) {
      await lumen.call("setStrategy", { project: "bench", text: strategyOf(blocksOf(run)) });
      times.push(await test());
    }
    return percentile(times, 0.5);
  };
  const cold = await afterEdits(
    (run) => BLOCKS.with(1, [...BLOCKS[1], TOPICS[5][run]]),
    () => inOwnProcess("test", folder).ms,
  );
  const warm = await afterEdits(edited, () => time(() => lumen.call("test", { project: "bench" })));
  await lumen.close();
  const advising = openLumen({ home: folder, settings: { tooBroadAbove: 100 } });
  const advised = await time(() => advising.call("test", { project: "bench" }), 3);
  await advising.close();
  const bareCount = await time((run) => bare.count(edited(run)), ADDED_WORDS.length);
  const bareWhole = bareCount + (await time((run) => bare.best(edited(run)), ADDED_WORDS.length));
  report("Test after editing a line: in a new process", cold, "ms", { most: 150 });
  report("Test after editing a line: in a running process", warm, "ms", { most: 150 });
  report("Test of a search that is too broad, with advice: in a running process", advised, "ms");
  report("Bare FTS5: the count alone", bareCount, "ms");
  report("Bare FTS5: the count and the best 50", bareWhole, "ms");
  report("Bare FTS5's count and best 50 over a new process's test", bareWhole / cold, "×", { least: 5 });
  report("Bare FTS5's count and best 50 over a running process's test", bareWhole / warm, "×", { least: 5 });
  report("Bare FTS5's count alone over a new process's test", bareCount / cold, "×");
  report("Bare FTS5's count alone over a running process's test", bareCount / warm, "×");
  report("Adding 50 records and replacing 50", inOwnProcess("update", folder).ms, "ms");
}

async function againstMiniSearch() {
  const { default: MiniSearch } = await import("minisearch");
  const folder = await folderWithRecords(PEER_RECORDS);
  console.log(`${PEER_RECORDS} records`);
  inOwnProcess("import", folder);
  // MiniSearch has no phrases, so both search for single words.
  const wordsOf = (blocks) => blocks.map((terms) => terms.map((text) => text.split(" ")[0]));
  const lumen = openLumen({ home: folder, settings: NEVER_TOO_BROAD });
  const search = (blocks) => lumen.call("lineCounts", { project: "bench", text: strategyOf(wordsOf(blocks)) });
  await lumen.call("lineCounts", { project: "bench", text: "absent" });
  const first = await time(() => search(BLOCKS));
  const again = await time((run) => search(edited(run)), ADDED_WORDS.length);
  await lumen.close();

  const peer = new MiniSearch({ fields: ["title", "abstract", "keywords"] });
  for await (const record of recordsIn(join(folder, "records.jsonl"))) peer.add(record);
  const anyOf = (terms) => ({
    combineWith: "OR",
    queries: terms.map((text) => ({ queries: [text.replace("*", "")], prefix: text.endsWith("*") })),
  });
  const peerSearch = ([a, b, c, d]) => peer.search({ combineWith: "AND", queries: [[...a, ...b], c, d].map(anyOf) });
  const peerMs = await time((run) => peerSearch(wordsOf(edited(run))), ADDED_WORDS.length);
  report("Boolean search: MiniSearch", peerMs, "ms");
  report("Boolean search: Lumen, with no word searched before", first, "ms");
  report("Boolean search: Lumen, after editing a line", again, "ms");
  report("MiniSearch over Lumen, with no word searched before", peerMs / first, "×", { least: 10 });
  report("MiniSearch over Lumen, after editing a line", peerMs / again, "×", { least: 10 });
}

async function onOpenSearch(opensearchUrl) {
  const folder = await folderWithRecords(PEER_RECORDS);
  const lumen = openLumen({ home: folder, settings: { ...NEVER_TOO_BROAD, opensearchUrl } });
  const storedBytes = async () =>
    (await (await fetch(`${opensearchUrl}/lumen-*/_stats/store`)).json())._all.primaries.store?.size_in_bytes ?? 0;
  const before = await storedBytes();
  const files = [join(folder, "records.jsonl")];
  const ms = await time(() => lumen.call("addLibrary", { name: "bench", files, engine: "opensearch" }));
  report("OpenSearch: import", (PEER_RECORDS / ms) * 1000, "records/s");
  report("OpenSearch: size on disk", ((await storedBytes()) - before) / PEER_RECORDS, "bytes/record");
  await newProject(lumen);
  report("OpenSearch: first test of 60 terms", await time(() => lumen.call("test", { project: "bench" })), "ms");
  await lumen.call("setStrategy", { project: "bench", text: strategyOf(edited(0)) });
  report("OpenSearch: test after editing a line", await time(() => lumen.call("test", { project: "bench" })), "ms");
  await lumen.libraries.remove("bench");
  await lumen.close();
}

const [step, folder] = process.argv.slice(2);
if (step) {
  const lumen = openLumen({ home: folder, settings: NEVER_TOO_BROAD });
  console.log(JSON.stringify(await steps[step](folder, lumen)));
  await lumen.close();
} else if (process.env.LUMEN_OPENSEARCH_URL) {
  await onOpenSearch(process.env.LUMEN_OPENSEARCH_URL);
} else {
  await againstBareFts5();
  await againstMiniSearch();
}
