// A model-free answer, journal included: its speed on made-up records and, given a folder of labelled questions, the
// evidence that it finds with and without its further searches.   node bench/ask.bench.mjs [QUESTIONS_FOLDER]
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import MiniSearch from "minisearch";
import { openLumen } from "../dist/index.js";
import { percentile, report, scratchFolder, time } from "./measure.mjs";
import { corpusOf, percentOf, questionsFolder, questionsOf } from "./questions.mjs";
import { syntheticRecords, TOPICS } from "./synthetic.mjs";

const folder = scratchFolder();
const home = join(folder, "home");
const lumen = openLumen({ home });

/** Half stay within a topic. The others join three, which no record covers, and so need a gap search. */
function questionAt(index) {
  const word = (topic, place) => TOPICS[topic % TOPICS.length][(index + place) % 9];
  const [second, third] = index % 2 === 0 ? [index / 2, index / 2] : [index + 3, index + 6];
  return `Does ${word(index >> 1, 0)} affect ${word(second, 2)} and ${word(third, 5)} in patients?`;
}

async function speed(size) {
  const records = [...syntheticRecords(size)];
  const file = join(folder, "records.jsonl");
  writeFileSync(file, records.map((record) => JSON.stringify(record)).join("\n"));
  await lumen.libraries.add(`made-up-${size}`, [file]);
  const sources = [`library:made-up-${size}`];
  const runs = [];
  for (let index = 0; index < 100; index++) {
    const start = performance.now();
    let first;
    let budget;
    const onNotice = ({ stage }) => {
      first ??= performance.now() - start;
      if (stage === "started") budget = performance.now() - start;
    };
    const { counts } = await lumen.ask({ question: questionAt(index), sources }, { onNotice });
    runs.push({ first, budget, total: performance.now() - start, searchedAgain: counts.gapSearches > 0 });
  }
  const totals = runs.map(({ total }) => total);
  const goal = size <= 5000 ? { most: 50 } : {};
  report(`ask on ${size} records, median of 100`, percentile(totals, 0.5), "ms", goal);
  report("  90th percentile", percentile(totals, 0.9), "ms");
  report("  the first question", totals[0], "ms");
  report("  questions that needed a gap search", percentOf(runs.map(({ searchedAgain }) => searchedAgain)), "%");
  report("  the first progress event, at worst", Math.max(...runs.map(({ first }) => first)), "ms", { most: 100 });
  report("  the event with the budget, at worst", Math.max(...runs.map(({ budget }) => budget)), "ms");
  if (size > 5000) return;

  const index = new MiniSearch({ fields: ["title", "abstract"] });
  index.addAll(records);
  report(
    "  for scale: one MiniSearch query, with no answer or journal",
    await time((run) => index.search(questionAt(run)), 100),
    "ms",
  );
  const cli = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
  const words = (run) => [cli, "ask", questionAt(run), "--source", sources[0], "--home", home];
  report(
    "  lumen ask, a whole process",
    await time((run) => execFileSync(process.execPath, words(run), { stdio: "ignore" }), 5),
    "ms",
  );
  const start = performance.now();
  const child = spawn(process.execPath, words(6), { stdio: ["ignore", "ignore", "pipe"] });
  await once(child.stderr, "data");
  report("  lumen ask, until its first line", performance.now() - start, "ms");
  await once(child, "close");
}

/** The share of relevant records in the top `depth`, or with `all` of the questions that have every one there. */
async function quality({ set, depth, all, least, limit }) {
  await lumen.libraries.add(set, [corpusOf(set)]);
  const scores = { ask: [], oneSearch: [] };
  const oneSearch = openLumen({ home, settings: { askEnabled: false } });
  for (const { question, relevant } of questionsOf(set).slice(0, limit)) {
    for (const [name, asker] of Object.entries({ ask: lumen, oneSearch })) {
      const { evidence } = await asker.ask({ question, sources: [`library:${set}`], clarify: false });
      const share = relevant.filter((id) => evidence.slice(0, depth).includes(id)).length / relevant.length;
      scores[name].push(all ? Math.floor(share) : share);
    }
  }
  await oneSearch.close();
  report(`${set}: ${all ? "complete evidence" : "recall"} in the top ${depth}`, percentOf(scores.ask), "%", { least });
  report("  with the first search alone", percentOf(scores.oneSearch), "%");
}

await speed(5000);
await speed(50_000);
if (questionsFolder) {
  await quality({ set: "scifact", depth: 10, least: 88 });
  await quality({ set: "hotpotqa", depth: 10, all: true });
  await quality({ set: "musique", depth: 10, all: true, least: 60 });
  await quality({ set: "vispub", depth: 50 });
  await quality({ set: "drcd", depth: 10, limit: 300 });
}
await lumen.close();
