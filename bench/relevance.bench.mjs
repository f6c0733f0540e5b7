// Ranking and narrowing beside a TF-IDF centroid: speed on synthetic records, and quality on labelled reviews.
// node bench/relevance.bench.mjs [FOLDER]; see reviews.mjs.
import { createPool, filterRecords } from "../dist/index.js";
import { report, time } from "./measure.mjs";
import { drawKnown, judgeFifty, mean, readReviews, scoreOrder, screen } from "./reviews.mjs";
import { syntheticRecords, TOPICS } from "./synthetic.mjs";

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

function narrow(draw) {
  const pool = createPool(draw);
  judgeFifty(pool, draw);
  const included = draw.records.filter(({ id }) => draw.toFind.has(id));
  return pool.suggestNarrowing().map(({ clause, cut, recall: { low } }) => {
    return { cut, low, recall: filterRecords(clause, included).length / included.length };
  });
}

const all = Array.from(readReviews(), (review) => drawKnown(review));
if (all.length > 0) {
  const compare = (label, rank, least) => {
    const scores = all.map((draw) => scoreOrder(rank(draw), draw));
    report(`Work saved at 95% recall, ${label}`, 100 * mean(scores.map(({ saved }) => saved)), "%", { least });
    report(`Average precision, ${label}`, 100 * mean(scores.map(({ precision }) => precision)), "%");
  };
  compare("no judgements, TF-IDF centroid", rankByCentroid);
  compare("no judgements, Lumen", (draw) => createPool(draw).ranked(), 45);
  const start = cpuSeconds();
  compare("a judgement after each record", (draw) => screen(createPool(draw), draw), 60);
  report("CPU for that run", cpuSeconds() - start, "s", { most: 10 });

  const outcomes = all.map(narrow);
  const recommended = outcomes.map(([first]) => first ?? { cut: 0, recall: 1 });
  const percent = (items, of) => 100 * mean(items.map(of));
  const figures = [
    ["Records cut by the recommended clause, after 50 judgements", percent(recommended, ({ cut }) => cut), 50],
    ["Recall that it keeps", percent(recommended, ({ recall }) => recall), 95],
    ["Suggestions whose lower bound holds", percent(outcomes.flat(), ({ recall, low }) => Number(recall >= low)), 95],
  ];
  for (const [label, value, least] of figures) report(label, value, "%", { least });
}
