// Deduplication on made-up records whose duplicates are known, beside the common practice of matching on DOI or title.
// Each size runs in a process of its own, so that its peak memory is its own.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { deduplicate, openLumen } from "../dist/index.js";
import { peakMegabytes, report, scratchFolder, time } from "./measure.mjs";
import { seededRandom, syntheticRecords } from "./synthetic.mjs";

/** Ways in which a second database describes the same publication. */
const HABITS = [
  (record) => ({ ...record, title: `${record.title.toUpperCase()}.`, doi: undefined }),
  (record) => ({ ...record, venue: record.venue.replace("Journal of", "J"), pages: record.pages.split("-")[0] }),
  (record) => ({ ...record, year: record.year - 1, volume: undefined, issue: undefined, pages: undefined }),
  (record) => ({
    ...record,
    title: `[${record.title}]. [German]`,
    authors: record.authors.slice(0, 1),
    doi: undefined,
  }),
];

/** A third are duplicates. One publication in twenty is an "Editorial", by one of a few editors. */
function recordsWithDuplicates(count) {
  const random = seededRandom(7);
  const records = [];
  let place = 0;
  for (const made of syntheticRecords(count)) {
    if (records.length >= count) break;
    const page = 21 + (place++ % 3000);
    const isEditorial = random() < 0.05;
    // Through JSON, as if read from a file: the generator's strings are ropes that take far more memory.
    const record = JSON.parse(
      JSON.stringify({
        ...made,
        type: "article",
        volume: String(made.year - 1950),
        issue: String(1 + (place % 12)),
        pages: `${page}-${page + 7}`,
        ...(isEditorial && { title: "Editorial", authors: [`Editor${"abcde"[place % 5]}, A.`], abstract: undefined }),
      }),
    );
    records.push(record);
    while (random() < 1 / 3) {
      records.push({ ...HABITS[Math.floor(random() * HABITS.length)](record), id: `${record.id}-${records.length}` });
    }
  }
  return records.slice(0, count);
}

function byDoiOrTitle(records) {
  const groups = new Map();
  for (const { id, doi, title } of records) {
    const keys = [doi, title.toLowerCase().replace(/\W/g, "")].filter(Boolean);
    const group = keys.map((key) => groups.get(key)).find(Boolean) ?? [];
    group.push(id);
    for (const key of keys) groups.set(key, group);
  }
  return { groups: [...new Set(groups.values())] };
}

function errorsOf(records, { groups }) {
  const leaders = new Map(groups.flatMap((group) => group.map((id) => [id, group[0]])));
  const distinct = (key) => new Set(records.map(({ id }) => key(id))).size;
  const [truth, found] = [(id) => id.split("-")[0], (id) => leaders.get(id) ?? id];
  const both = distinct((id) => `${truth(id)} ${found(id)}`);
  return { falseMerges: both - distinct(found), missed: both - distinct(truth) };
}

function measure(count) {
  const records = recordsWithDuplicates(count);
  const [start, cpuBefore] = [performance.now(), process.cpuUsage()];
  const result = deduplicate(records);
  const { user, system } = process.cpuUsage(cpuBefore);
  const figures = {
    seconds: (performance.now() - start) / 1000,
    cpu: (user + system) / 1e6,
    megabytes: peakMegabytes(),
  };
  return { ...figures, lumen: errorsOf(records, result), baseline: errorsOf(records, byDoiOrTitle(records)) };
}

/** What a researcher waits for once a project is large. */
async function measureProject(count) {
  const home = scratchFolder();
  const lumen = openLumen({ home });
  const records = recordsWithDuplicates(count);
  const call = (name, input) => lumen.call(name, input);
  const importing = (source, part) => {
    const file = join(home, `${source}.jsonl`);
    writeFileSync(file, part.map((record) => JSON.stringify(record)).join("\n"));
    return () => call("import", { source, files: [file] });
  };
  await call("newProject", { project: "p", question: "Gout", sources: ["embase"], strategy: "gout", clarify: false });
  report(
    `project: import and deduplicate ${count.toLocaleString("en")} records`,
    await time(importing("embase", records)),
    "ms",
  );
  report("project: then 500 more", await time(importing("scopus", records.slice(0, 500))), "ms");
  const [{ id }] = (await call("listWorks", { merged: true, limit: 1 })).items;
  report("project: split a work", await time(() => call("splitWork", { records: [id] })), "ms");
  report("project: overlap between sources", await time(() => call("summariseDuplicates", {})), "ms");
  await lumen.close();
}

if (process.argv[2]) {
  console.log(JSON.stringify(measure(Number(process.argv[2]))));
} else {
  for (const count of [2000, 50_000, 200_000]) {
    const run = JSON.parse(execFileSync(process.execPath, [import.meta.filename, String(count)]));
    const label = `deduplicate ${count.toLocaleString("en")} records`;
    report(label, run.seconds, "s", { most: 20 });
    report(`${label}, CPU a record`, (run.cpu / count) * 1e6, "µs");
    report(`${label}, peak memory with the input`, run.megabytes, "MB", { most: 1024 });
    for (const [name, errors] of [
      ["Lumen", run.lumen],
      ["DOI or title", run.baseline],
    ]) {
      report(`  ${name}: false merges`, errors.falseMerges, "");
      report(`  ${name}: missed`, errors.missed, "");
    }
  }
  await measureProject(50_000);
}
