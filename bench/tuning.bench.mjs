// Chooses the numbers of src/relevance/tuning.ts by cross-validation across labelled reviews, and reports what they
// achieve on the reviews that they were not chosen on. node bench/tuning.bench.mjs [FOLDER]; see reviews.mjs.
import { matchingRecords } from "../src/query/evaluate.ts";
import { Pool } from "../src/relevance/pool.ts";
import { PoolRecords } from "../src/relevance/pool-records.ts";
import { Ranker } from "../src/relevance/ranker.ts";
import { TermMatrix } from "../src/relevance/term-matrix.ts";
import { DEFAULT_TUNING } from "../src/relevance/tuning.ts";
import { report } from "./measure.mjs";
import { drawKnown, judgeFifty, mean, readReviews, scoreOrder, screen } from "./reviews.mjs";

const FOLDS = 5;
/** Above the promised 95%, because a mean over some twenty other reviews strays by about a point. */
const SAFE_SHARE = 0.97;

const reviews = [...readReviews()].map((review) => {
  const read = new PoolRecords(review.records.length);
  for (const record of review.records) read.add(record.id, record);
  read.corpus.add({ id: "", title: review.question });
  return { ...review, read };
});

/** Each trial gives the figures of one pool. Draw 0 is left to relevance.bench.mjs. */
const cold = { draws: 8, run: (pool, draw) => scoreOrder(pool.ranked(), draw) };
const guided = { draws: 2, run: (pool, draw) => scoreOrder(screen(pool, draw), draw) };
const narrowing = { draws: 8, run: narrow };

function narrow(pool, draw) {
  const { records, known, toFind } = draw;
  const shown = new Set([...known, ...judgeFifty(pool, draw).filter((id) => toFind.has(id))]);
  const included = records.filter(({ id }) => toFind.has(id));
  const clauses = pool.suggestNarrowing().map(({ query, cut, recall: { low } }) => {
    return { cut, low, recall: matchingRecords(query, included).length / toFind.size };
  });
  // A researcher's own edit, fitted to the papers in hand: start at the oldest of them.
  const start = Math.min(...records.flatMap(({ id, year }) => (shown.has(id) && year) || []));
  const tooOld = new Set(records.flatMap(({ id, year }) => (year < start ? id : [])));
  const keeps = (id) => !tooOld.has(id);
  const limits = tooOld.size > 0 ? [pool.estimateRecall(keeps)] : [];
  return {
    cut: clauses[0]?.cut ?? 0,
    recall: clauses[0]?.recall ?? 1,
    holds: clauses.map(({ recall, low }) => Number(recall >= low)),
    slack: clauses.map(({ recall, low }) => recall - low),
    limitHolds: limits.map(({ low }) => Number([...toFind].filter(keeps).length / toFind.size >= low)),
  };
}

/** Below the safe share, only that share counts. */
const safely = (share, merit) => (share < SAFE_SHARE ? share - 2 : merit);

/** Each stage tries its whole grid, with what the earlier stages chose. */
const STAGES = [
  {
    trial: cold,
    grid: { headingWeight: [1, 1.6, 2.2, 3], relevantCost: [0.3, 0.7], unknownScore: [0.5, 0.8] },
    merit: ({ saved, precision }) => saved + precision,
  },
  { trial: guided, grid: { sampleWorth: [30, 80] }, merit: ({ saved, precision }) => saved + precision },
  { trial: narrowing, grid: { threshold: [0.19, 0.22, 0.25] }, merit: ({ recall, cut }) => safely(recall, cut) },
  {
    trial: narrowing,
    grid: { editDeviation: [0.5, 0.8] },
    merit: ({ holds, limitHolds, slack }) => safely(Math.min(holds, limitHolds), -slack),
  },
];

const gridOf = ({ grid }) =>
  Object.entries(grid).reduce(
    (choices, [name, values]) => choices.flatMap((choice) => values.map((value) => ({ ...choice, [name]: value }))),
    [{}],
  );

/** A number that is yet to be chosen takes its grid's first value: its default has seen every review. */
const START = Object.assign({}, ...STAGES.map((stage) => gridOf(stage)[0]));

const outcomes = new Map([cold, guided, narrowing].map((trial) => [trial, new Map()]));

function outcomesOf(trial, review, choice) {
  const key = JSON.stringify([review.id, choice]);
  if (!outcomes.get(trial).has(key)) {
    const tuning = { ...DEFAULT_TUNING, ...choice };
    const ranker = new Ranker(new TermMatrix(review.read.corpus, tuning), tuning);
    const draws = Array.from({ length: trial.draws }, (_, index) => drawKnown(review, index + 1));
    outcomes.get(trial).set(
      key,
      draws.map((draw) => trial.run(new Pool(review.read, draw, ranker), draw)),
    );
  }
  return outcomes.get(trial).get(key);
}

function figuresOf(trial, some, choiceFor) {
  const all = some.flatMap((review) => outcomesOf(trial, review, choiceFor(review)));
  return Object.fromEntries(Object.keys(all[0]).map((name) => [name, mean(all.flatMap((each) => each[name]))]));
}

function choose(training) {
  let chosen = START;
  for (const stage of STAGES) {
    const choices = gridOf(stage).map((change) => ({ ...chosen, ...change }));
    const merits = choices.map((choice) => stage.merit(figuresOf(stage.trial, training, () => choice)));
    chosen = choices[Math.max(0, merits.indexOf(Math.max(...merits)))];
  }
  return chosen;
}

const worded = (choice) =>
  Object.entries(choice)
    .map((entry) => entry.join(" "))
    .join(", ");

if (reviews.length >= FOLDS) {
  const foldOf = (review) => reviews.indexOf(review) % FOLDS;
  const choices = Array.from({ length: FOLDS }, (_, fold) => {
    const choice = choose(reviews.filter((review) => foldOf(review) !== fold));
    console.log(`Without fold ${fold + 1}: ${worded(choice)}`);
    return choice;
  });
  const [first, judged, narrowed] = [cold, guided, narrowing].map((trial) =>
    figuresOf(trial, reviews, (review) => choices[foldOf(review)]),
  );
  const figures = [
    ["work saved at 95% recall, no judgements", first.saved, 45],
    ["average precision, no judgements", first.precision],
    ["work saved at 95% recall, a judgement after each record", judged.saved, 60],
    ["average precision, a judgement after each record", judged.precision],
    ["records cut by the recommended clause, after 50 judgements", narrowed.cut, 50],
    ["recall that it keeps", narrowed.recall, 95],
    ["suggestions whose lower bound holds", narrowed.holds, 95],
    ["recall above that bound", narrowed.slack],
    ["date limits whose lower bound holds", narrowed.limitHolds, 95],
  ];
  for (const [label, share, least] of figures) report(`Held out: ${label}`, 100 * share, "%", { least });

  const choice = choose(reviews);
  const shipped = Object.entries(choice).every(([name, value]) => DEFAULT_TUNING[name] === value);
  console.log(`On all reviews: ${worded(choice)} (${shipped ? "the defaults" : "NOT the defaults"})`);
} else console.log(`Cross-validation needs at least ${FOLDS} reviews.`);
