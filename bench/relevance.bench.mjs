// Ranking and narrowing beside a TF-IDF centroid: speed on synthetic records, and quality on labelled reviews.
// node bench/relevance.bench.mjs [FOLDER]; the folder holds topics.json and an ID.jsonl.gz for each review.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { createPool, filterRecords } from "../dist/index.js";
import { report, time } from "./measure.mjs";
import { syntheticRecords, TOPICS } from "./synthetic.mjs";

const folder = process.argv[2] ?? "../shared/data/reviews";
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const cpuSeconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;

/** The baseline: the other ids, by cosine to the mean TF-IDF vector of the known papers. */
function rankByCentroid({ records, known }) {
  const frequencies = new Map();
  const vectors = records.map(({ title = "", abstract = "" }) => {
    const counts = new Map();
    for (const word of `${title} ${abstract}`.toLowerCase().match(/[a-z0-9]+/g) ?? []) {
      counts.set(word, (counts.get(word) ?? 0) + 1);
    }
    for (const word of counts.keys()) frequencies.set(word, (frequencies.get(word) ?? 0) + 1);
    return counts;
  });
  const centroid = new Map();
  const lengths = vectors.map((vector, row) => {
    let squares = 0;
    for (const [word, count] of vector) {
      const weight = (1 + Math.log(count)) * (1 + Math.log((1 + records.length) / (1 + frequencies.get(word))));
      vector.set(word, weight);
      squares += weight ** 2;
    }
    const length = Math.sqrt(squares) || 1;
    if (known.includes(records[row].id)) {
      for (const [word, weight] of vector) centroid.set(word, (centroid.get(word) ?? 0) + weight / length);
    }
    return length;
  });
  return vectors
    .map((vector, row) => {
      let score = 0;
      for (const [word, weight] of vector) score += weight * (centroid.get(word) ?? 0);
      return { id: records[row].id, score: score / lengths[row] };
    })
    .sort((a, b) => b.score - a.score)
    .flatMap(({ id }) => (known.includes(id) ? [] : id));
}

for (const size of [2000, 20_000]) {
  const records = [...syntheticRecords(size)];
  const [subject] = TOPICS[0];
  const known = records.filter(({ title }) => title.includes(subject)).map(({ id }) => id);
  const input = { question: subject, records, known: known.slice(0, 5) };
  const [centroid, lumen] = [
    await time(() => rankByCentroid(input), 3),
    await time(() => createPool(input).ranked(), 3),
  ];
  report(`${size} records: read and rank, TF-IDF centroid`, centroid, "ms");
  report(`${size} records: read and rank, Lumen`, lumen, "ms", { most: Math.round(centroid / 2) });
  const pools = [createPool(input), createPool(input), createPool(input)];
  report(`${size} records: suggestions`, await time((run) => pools[run].suggestNarrowing(), 3), "ms", { most: 1000 });
  report(`${size} records: read and suggest`, await time(() => createPool(input).suggestNarrowing(), 3), "ms");
  report(`${size} records: recall of an edit`, await time(() => pools[0].estimateRecall((id) => id < "s5"), 3), "ms");
}

/** Each draw takes five other included records as the known papers. */
function* reviews(draws) {
  for (const { id, question } of JSON.parse(readFileSync(join(folder, "topics.json"), "utf8"))) {
    const lines = gunzipSync(readFileSync(join(folder, `${id}.jsonl.gz`))).toString();
    const rows = lines.split("\n").flatMap((line) => (line ? JSON.parse(line) : []));
    const records = rows.map(({ included: _label, ...record }) => record);
    for (let draw = 0; draw < draws; draw++) {
      const hash = (id) =>
        createHash("sha256")
          .update(draw ? `${draw}:${id}` : id)
          .digest("hex");
      const included = rows.flatMap((row) => (row.included ? row.id : [])).sort((a, b) => (hash(a) < hash(b) ? -1 : 1));
      yield { input: { question, records, known: included.slice(0, 5) }, toFind: new Set(included.slice(5)) };
    }
  }
}

function workSaved(order, { input, toFind }) {
  const ranks = order.flatMap((id, index) => (toFind.has(id) ? index + 1 : []));
  return 0.95 - ranks[Math.ceil(0.95 * toFind.size) - 1] / (input.records.length - input.known.length);
}

function screen({ input, toFind }) {
  const pool = createPool(input);
  const order = [];
  for (let found = 0; found < toFind.size; ) {
    const [id] = pool.ranked(1);
    order.push(id);
    pool.judge(id, toFind.has(id));
    if (toFind.has(id)) found++;
  }
  return order;
}

function narrow({ input, toFind }) {
  const pool = createPool(input);
  for (let round = 0; round < 5; round++) for (const id of pool.nextToJudge(10)) pool.judge(id, toFind.has(id));
  const included = input.records.filter(({ id }) => toFind.has(id));
  return pool.suggestNarrowing().map(({ clause, cut, recall: { low } }) => {
    return { cut, low, recall: filterRecords(clause, included).length / toFind.size };
  });
}

if (existsSync(folder)) {
  const draws = Number(process.env.LUMEN_BENCH_DRAWS ?? 1);
  const all = [...reviews(draws)];
  const saved = (rank) => 100 * mean(all.map((review) => workSaved(rank(review), review)));
  const [centroid, cold] = [
    saved(({ input }) => rankByCentroid(input)),
    saved(({ input }) => createPool(input).ranked()),
  ];
  report("Work saved at 95% recall, no judgements, TF-IDF centroid", centroid, "%");
  report("Work saved at 95% recall, no judgements, Lumen", cold, "%", { least: 45 });
  const start = cpuSeconds();
  report("Work saved at 95% recall, a judgement after each record", saved(screen), "%", { least: 60 });
  report("CPU for that run", (cpuSeconds() - start) / draws, "s", { most: 10 });

  const outcomes = all.map(narrow);
  const recommended = outcomes.map(([first]) => first ?? { cut: 0, recall: 1 });
  const percent = (items, of) => 100 * mean(items.map(of));
  const figures = [
    ["Records cut by the recommended clause, after 50 judgements", percent(recommended, ({ cut }) => cut), 50],
    ["Recall that it keeps", percent(recommended, ({ recall }) => recall), 95],
    ["Suggestions whose lower bound holds", percent(outcomes.flat(), ({ recall, low }) => Number(recall >= low)), 95],
  ];
  for (const [label, value, least] of figures) report(label, value, "%", { least });
} else console.log(`No labelled reviews at ${folder}, so quality was not measured.`);
