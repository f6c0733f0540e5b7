// Remote sources, against loopback stand-ins at each source's real pace: `node bench/sources.bench.mjs [test | SOURCE]...`.
// The stand-ins run here, and each Lumen in a process of its own, so that its memory is its own.
import { fork, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { percentile, report, scratchFolder, time } from "./measure.mjs";
import { syntheticRecords } from "./synthetic.mjs";

const RECORDS = 50_000;
const LATENCY_MS = 1000;
/** Between requests with no key: the published limit, or for Europe PMC and ClinicalTrials.gov Lumen's own. */
const INTERVALS_MS = {
  pubmed: 334,
  europepmc: 200,
  openalex: 1000,
  arxiv: 3000,
  semanticscholar: 1000,
  clinicaltrials: 1000,
};
const SOURCES = [...Object.keys(INTERVALS_MS), "crossref", "gdelt"];
// Over five operators, as in any real strategy, which puts OpenAlex on its lower limit.
const STRATEGY = "(cohort OR trial OR survey OR study) AND (adults OR children OR patients)";

async function inLumen({ job, sources, settings, env }) {
  const { openLumen } = await import("../dist/index.js");
  const folder = scratchFolder();
  const open = async (sources, more) => {
    const lumen = openLumen({ home: mkdtempSync(`${folder}/`), settings, ...more });
    await lumen.call("newProject", {
      project: "p",
      question: "Who was studied?",
      sources,
      strategy: STRATEGY,
      clarify: false,
    });
    return lumen;
  };
  if (job === "test") {
    const timeTest = async (sources, more) => {
      const lumen = await open(sources, more);
      const milliseconds = await time(async () => {
        const { results } = await lumen.call("test", {});
        for (const [id, { status }] of Object.entries(results))
          if (status !== "ok") throw new Error(`${id} is ${status}.`);
      });
      await lumen.close();
      return milliseconds;
    };
    // Loads the code and lets the stand-ins evaluate the query.
    await timeTest(sources, { sourceTuning: { pace: 0 } });
    const alone = {};
    for (const id of sources) alone[id] = await timeTest([id]);
    return { alone, all: await timeTest(sources), withoutNews: await timeTest(sources.filter((id) => id !== "gdelt")) };
  }
  const home = `${folder}/run`;
  const lumen = await open(sources, { home });
  await lumen.call("test", { advice: false });
  await lumen.call("approve", { reason: "A benchmark" });
  await lumen.close();
  return timeRunCommand({ LUMEN_HOME: home, ...env });
}

function timeRunCommand(env) {
  const reportMemory = 'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';
  const command = [
    "--import",
    reportMemory,
    fileURLToPath(new URL("../dist/cli.js", import.meta.url)),
    "run",
    "--json",
  ];
  const startedAt = Date.now();
  const { stdout, stderr } = spawnSync(process.execPath, command, {
    env: { ...process.env, ...env },
    encoding: "utf8",
  });
  const [receipt] = JSON.parse(stdout).receipts;
  if (receipt.status !== "ok" || receipt.retrieved !== RECORDS) throw new Error(JSON.stringify(receipt));
  return { startedAt, endedAt: Date.now(), megabytes: stderr.trim().split("\n").at(-1) / 1024 };
}

/** A child's peak memory starts at its parent's size, so all are started before the stand-ins are filled. */
function startChild() {
  const child = fork(fileURLToPath(import.meta.url));
  child.once("exit", (code) => code && process.exit(code));
  return async (task) => {
    child.send(task);
    return (await once(child, "message"))[0];
  };
}

const holdings = (count) =>
  [...syntheticRecords(count)].map(({ pmid: _, ...record }, at) => ({
    ...record,
    title: `${record.title}: a study of adults`,
    date: `${record.year}-${String(1 + (at % 12)).padStart(2, "0")}-${String(1 + (at % 28)).padStart(2, "0")}`,
  }));

async function compareTests(serveStandIn, inChild) {
  const records = holdings(500);
  const standIns = await Promise.all(SOURCES.map((id) => serveStandIn(id, { records, latencyMs: LATENCY_MS })));
  const settings = Object.assign({}, ...standIns.map((each) => each.settings));
  const { alone, all, withoutNews } = await inChild({ job: "test", sources: SOURCES, settings });
  for (const [id, milliseconds] of Object.entries(alone))
    report(`Test of ${id} alone, ${LATENCY_MS} ms a reply`, milliseconds, "ms");
  const { gdelt, ...scholarly } = alone;
  const slowest = percentile(Object.values(scholarly), 1);
  report("Test of all eight sources, against the slowest alone", all / Math.max(slowest, gdelt), "×", { most: 1.1 });
  report("Test of the seven without GDELT, against the slowest alone", withoutNews / slowest, "×", { most: 1.1 });
  await Promise.all(standIns.map((each) => each.close()));
}

async function compareSearch(serveStandIn, inChild, id, records) {
  const standIn = await serveStandIn(id, { records });
  const { settings, env } = standIn;
  const { startedAt, endedAt, megabytes } = await inChild({ job: "search", sources: [id], settings, env });
  const requests = standIn.requests.filter(({ at }) => at >= startedAt).length;
  const imposed = requests * INTERVALS_MS[id];
  report(`${id}: what the rate limit imposes on ${requests} requests for ${RECORDS} records`, imposed / 1000, "s");
  report(
    `${id}: lumen run until its last request, against that`,
    (standIn.requests.at(-1).at - startedAt) / imposed,
    "×",
  );
  report(`${id}: all of lumen run, with deduplication, against that`, (endedAt - startedAt) / imposed, "×", {
    most: 1.1,
  });
  report(`${id}: peak memory`, megabytes, "MB", { most: 300 });
  await standIn.close();
}

if (process.send) {
  const [task] = await once(process, "message");
  process.send(await inLumen(task), () => process.disconnect());
} else {
  const jobs = process.argv.length > 2 ? process.argv.slice(2) : ["test", "pubmed"];
  const children = jobs.map(startChild);
  const { serveStandIn } = await import("../test/support/stand-ins/services.ts");
  for (const [at, job] of jobs.entries()) {
    if (job === "test") await compareTests(serveStandIn, children[at]);
    else await compareSearch(serveStandIn, children[at], job, holdings(RECORDS));
  }
}
