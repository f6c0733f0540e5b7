// Advice through the operations that users call: its speed on made-up records, and, given a folder of labelled reviews,
// whether the recall that it states comes true.   node bench/advice.bench.mjs [REVIEWS_FOLDER]
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { filterRecords, openLumen } from "../dist/index.js";
import { percentile, report, scratchFolder, time } from "./measure.mjs";
import { mean, readReviews } from "./reviews.mjs";
import { syntheticBatches, TOPICS } from "./synthetic.mjs";

const folder = scratchFolder();
const home = join(folder, "home");
const lumen = openLumen({ home });

async function startProject(project, question, strategy, known) {
  await lumen.call("newProject", { project, question, strategy, sources: [`library:${project}`], clarify: false });
  await lumen.call("addKnown", { project, ids: known });
  return (name, input = {}) => lumen.call(name, { project, ...input });
}

/** Returns five papers on the topic. The records are not kept, or each collection of garbage would walk them. */
async function addSyntheticLibrary() {
  const known = [];
  const file = join(folder, "records.jsonl");
  for await (const batch of syntheticBatches(62_000)) {
    appendFileSync(file, batch.map((record) => `${JSON.stringify(record)}\n`).join(""));
    const onTopic = batch.filter(
      ({ title, abstract }) => /smartphone.*addiction/.test(title) && /patients/.test(abstract),
    );
    known.push(...onTopic.map(({ id }) => id));
  }
  await lumen.libraries.add("speed", [file]);
  return known.slice(0, 5);
}

async function speed() {
  const block = (words) => words.map((word) => `"${word}"`).join(" OR ");
  const strategy = `1. ${block(TOPICS.slice(0, 5).flat())}\n2. stud* OR trial* OR patients\n3. #1 AND #2`;
  const call = await startProject("speed", "Smartphone addiction", strategy, await addSyntheticLibrary());
  const { pool } = await call("test");
  // A pool is kept until the plan changes, so each run has a plan of its own with the same hits.
  const times = [];
  for (let run = 0; run < 5; run++) {
    await call("setStrategy", { text: strategy.replace("stud*", `unheard${run} OR stud*`) });
    times.push(await time(() => call("test")));
  }
  report(`A new plan: a test with suggestions, ${pool.description}`, percentile(times, 0.5), "ms", { most: 1000 });
  const words = TOPICS[0];
  const preview = (run) => call("previewEdit", { edit: { kind: "require", clause: block(words.slice(run, run + 5)) } });
  report("Previewing an edit", await time(preview, 9), "ms", { most: 100 });
  const draft = (run) =>
    call("lineCounts", { text: strategy.replace("patients", TOPICS[5][run].replace(" ", " OR ")) });
  report("Line counts of a draft", await time(draft, 9), "ms", { most: 200 });
  const judgeBatch = async () => {
    const { papers } = await call("nextToJudge");
    await call("judge", {
      judgements: papers.map(({ key, record }) => ({ key, relevant: /smartphone/.test(record.title) })),
    });
  };
  report("The next ten papers, and their judgements", await time(judgeBatch, 5), "ms");
  const retests = [];
  for (let run = 0; run < 5; run++) {
    await judgeBatch();
    retests.push(await time(() => call("test")));
  }
  report("A test with suggestions, again after ten judgements", percentile(retests, 0.5), "ms", { most: 1000 });
  const judgeAnew = async () => {
    const other = openLumen({ home });
    await other.call("nextToJudge", { project: "speed" });
    await other.close();
  };
  report("The next ten papers, with no pool in memory", await time(judgeAnew, 3), "ms");
  report("A test with diagnosis alone", await time(() => call("test", { advice: false }), 5), "ms", { most: 300 });

  await call("approve", { reason: "A benchmark" });
  const { unique } = (await call("run")).box.papersFound;
  report(`Ranking ${unique.toLocaleString("en")} papers, first page`, await time(() => call("listPapers")), "ms");
  report("Any later page of 50", await time((run) => call("listPapers", { offset: run * 1500 }), 9), "ms");
}

/** Every record of a review is a hit. Five included papers are known, and 50 more papers are judged. */
async function honesty() {
  const outcomes = [];
  const dateLimits = [];
  for (const { id, question, file, records, included: allIncluded } of readReviews()) {
    const commonest = (word) => filterRecords(word, records).length;
    // Two blocks from the question's commonest words, so that every kind of edit has something to work on.
    const words = [...new Set(question.toLowerCase().match(/[a-z]{5,}/g))].map((word) => `${word.slice(0, 6)}*`);
    const ranked = words.map((word) => [word, commonest(word)]).sort((a, b) => b[1] - a[1]);
    const blocks = [0, 1].map((side) => ranked.filter((_, place) => place % 2 === side).map(([word]) => word));
    const strategy = `1. ${blocks[0].join(" OR ")}\n2. ${blocks[1].join(" OR ")}\n3. #1 AND #2`;
    const hits = new Set(filterRecords(strategy, records));
    const included = allIncluded.filter((paper) => hits.has(paper));
    if (included.length < 15) continue;

    await lumen.libraries.add(id, [file]);
    const call = await startProject(id, question, strategy, included.slice(0, 5));
    await call("editBox", { advisedRange: { low: 0, high: 10 } });
    for (const judged of [0, 50]) {
      for (let round = 0; round < judged / 10; round++) {
        const { papers } = await call("nextToJudge");
        await call("judge", {
          judgements: papers.map(({ key, record }) => ({ key, relevant: included.includes(record.id) })),
        });
      }
      for (const { number, type, strategy: edited, limits, effect } of (await call("test")).refinementSuggestions) {
        const dated = limits.from ? `${edited}\n99. #3 AND year:${limits.from}..` : edited;
        const kept = new Set(filterRecords(dated, records));
        const recall = mean(included.slice(5).map((paper) => Number(kept.has(paper))));
        outcomes.push({ judged, number, type, recall, cut: 1 - kept.size / hits.size, stated: effect.recall });
      }
      // Few reviews get a date limit as a suggestion, so the researcher's own are previewed too.
      const years = records.flatMap(({ id, year }) => (hits.has(id) && year) || []).sort((a, b) => a - b);
      const yearAt = (share) => String(years[Math.floor(years.length * share)]);
      const limits = [...[0.05, 0.1, 0.2, 0.35, 0.5].map((at) => ({ from: yearAt(at) })), { to: yearAt(0.8) }];
      for (const each of years.length > hits.size / 2 ? limits : []) {
        const { effect } = await call("previewEdit", { edit: { kind: "set-limits", limits: each } });
        const kept = new Set(filterRecords(`year:${each.from ?? ""}..${each.to ?? ""}`, records));
        dateLimits.push({
          recall: mean(included.slice(5).map((paper) => Number(kept.has(paper)))),
          stated: effect.recall,
        });
      }
    }
  }
  const share = (chosen, of) => 100 * mean(chosen.map(of));
  for (const judged of [0, 50]) {
    const all = outcomes.filter((each) => each.judged === judged);
    const first = all.filter(({ number }) => number === 1);
    report(
      `${judged} judgements, ${first.length} reviews: hits cut by the first suggestion`,
      share(first, ({ cut }) => cut),
      "%",
    );
    report(
      "  recall kept",
      share(first, ({ recall }) => recall),
      "%",
      judged > 0 ? { least: 95 } : {},
    );
    report(
      `  the stated lower bound holds, of ${all.length} suggestions`,
      share(all, ({ recall, stated }) => recall >= stated.low),
      "%",
      { least: 90 },
    );
  }
  const byType = [...new Set(outcomes.map(({ type }) => type))].map((type) => [
    type,
    outcomes.filter((each) => each.type === type),
  ]);
  for (const [type, all] of [...byType, ["Previewed date limits", dateLimits]]) {
    const recalls = `stated ${share(all, ({ stated }) => stated.estimate).toFixed(0)}%, real ${share(all, ({ recall }) => recall).toFixed(0)}%`;
    report(
      `${type} (${all.length}; ${recalls}): bound holds`,
      share(all, ({ recall, stated }) => recall >= stated.low),
      "%",
    );
  }
}

await (process.argv[2] ? honesty() : speed());
await lumen.close();
