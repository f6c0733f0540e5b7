import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { AGENT, libraryProject, madeUpRecords, testLumen } from "../../../test/support/lumen.ts";
import { misbehave, startModelStandIn } from "../../../test/support/model-stand-in.ts";
import { startStandIn } from "../../../test/support/stand-ins/start.ts";
import { DIET, goutRecords, IMAGING, SURGERY, topical } from "../../../test/support/topical-records.ts";
import { filterRecords } from "../../query/filter-records.ts";

const MINE = "library:mine";
const KNOWN = ["d1", "d2", "d3", "d4", "d5"];
const RANGE = { tooNarrowBelow: 20, tooBroadAbove: 100 };

async function project({ records = goutRecords(), strategy = "gout", known = KNOWN, settings = {} } = {}) {
  const lumen = await libraryProject(records, { strategy, settings: { ...RANGE, ...settings } });
  if (known.length > 0) await lumen.call("addKnown", { ids: known });
  return lumen;
}
const suggestionsOf = async (lumen) => (await lumen.call("test", {})).refinementSuggestions;
const typesOf = (suggestions) => suggestions.map(({ type }) => type);

const judgeAll = (lumen, records) =>
  lumen.call("judge", {
    judgements: records.map(({ id }) => ({ key: `${MINE}/${id}`, relevant: id.startsWith("d") })),
  });

async function judgeTruthfully(lumen, count, order = "useful") {
  const { papers } = await lumen.call("nextToJudge", { count, order });
  await lumen.call("judge", {
    judgements: papers.map(({ key, record }) => ({ key, relevant: /diet/.test(record.abstract) })),
  });
  return papers;
}

describe("a search that is too broad", () => {
  test("gets edits whose counts are real, and that keep every known paper", async () => {
    const records = goutRecords();
    const suggestions = await suggestionsOf(await project({ records }));
    expect(suggestions.length).toBeGreaterThanOrEqual(2);
    expect(typesOf(suggestions)).toContain("ADD_CONCEPT_BLOCK");
    for (const { strategy, effect, affectedDatabases } of suggestions) {
      const kept = filterRecords(strategy, records);
      expect(effect.counts[MINE]).toEqual({ before: 460, after: kept.length });
      expect(kept).toEqual(expect.arrayContaining(KNOWN));
      expect(effect.titles.lost.filter(({ id }) => !kept.includes(id.split("/")[1]))).toHaveLength(3);
      expect(effect.recall.low).toBeLessThanOrEqual(kept.filter((id) => id.startsWith("d")).length / 60);
      expect(affectedDatabases).toEqual([MINE]);
    }
  });

  const passing = (words) => (n) => ({ abstract: `${words.slice(1).join(" ")} ${n} ${"then ".repeat(20)} diet` });
  const noise = [...topical("s", 200, SURGERY, passing(SURGERY)), ...topical("i", 200, IMAGING, passing(IMAGING))];
  const diet = topical("d", 60, DIET, (n) => ({ title: `gout diet ${DIET[2 + (n % 5)]}` }));
  const surgery = (count) => topical("s", count, SURGERY);
  test.each([
    ["ADD_EXCLUSION_TERM", "gout", goutRecords()],
    ["DROP_NOISY_TERM", "diet OR surgery", goutRecords()],
    ["ADD_FIELD_RESTRICTION", "gout AND diet", [...diet, ...noise]],
    [
      "TIGHTEN_TO_PROXIMITY",
      "title,abstract:(gout AND diet)",
      [...topical("d", 60, DIET, () => ({ title: "A study" })), ...noise],
    ],
    [
      "NARROW_DATE_RANGE",
      "gout",
      [...diet, ...surgery(160).map((each) => ({ ...each, year: 1970 }))].map((each, n) =>
        n >= 60 && n < 70 ? { ...each, year: 2010 } : each,
      ),
    ],
  ])("can get %s", async (type, strategy, records) => {
    const lumen = await project({ strategy, records });
    await judgeAll(lumen, records);
    expect(typesOf(await suggestionsOf(lumen))).toContain(type);
  });

  test("is never told to restrict a term to a field that it does not search", async () => {
    const lumen = await project({ strategy: "gout AND (diet OR title:tophus)", records: [...diet, ...noise] });
    await judgeAll(lumen, [...diet, ...noise]);
    const restrictions = (await suggestionsOf(lumen)).filter(({ type }) => type === "ADD_FIELD_RESTRICTION");
    expect(restrictions.map(({ edit }) => edit.clause)).toContain("title:(diet OR tophus)");
    expect(restrictions.map(({ edit }) => edit.clause)).not.toContain("title,keywords:(diet OR tophus)");
  });

  test.each([
    ["diet OR surgery", true],
    ["diet OR surgery OR surgeries", false],
  ])("is told to drop a noisy word only if no form of it would stay: %s", async (strategy, isTold) => {
    const suggestions = await suggestionsOf(await project({ strategy }));
    expect(typesOf(suggestions).includes("DROP_NOISY_TERM")).toBe(isTold);
  });

  test("has unknown recall with too little evidence, and is told how to get it", async () => {
    const { refinementSuggestions, adviceNotes } = await (await project({ known: [] })).call("test", {});
    expect(refinementSuggestions.length).toBeGreaterThan(0);
    expect(refinementSuggestions.map(({ effect }) => effect.recall)).toEqual(refinementSuggestions.map(() => null));
    expect(adviceNotes.join()).toContain("Recall is unknown");
  });

  test("keeps a known paper that is unlike the others", async () => {
    const records = goutRecords();
    for (const { strategy } of await suggestionsOf(await project({ records, known: [...KNOWN, "s7"] }))) {
      expect(filterRecords(strategy, records)).toContain("s7");
    }
  });

  test("draws no pool when advice is switched off", async () => {
    expect(await (await project()).call("test", { advice: false })).toMatchObject({
      pool: null,
      refinementSuggestions: [],
    });
  });
});

describe("broadening", () => {
  const gouty = {
    id: "k",
    title: "Gouty arthritis and diet",
    abstract: "Gouty flares follow a rich diet.",
    year: 1990,
  };

  test("repairs a missed paper with its own word", async () => {
    const [first] = await suggestionsOf(
      await project({ records: [...goutRecords(), gouty], strategy: "gout AND diet", known: ["k"] }),
    );
    expect(first).toMatchObject({ type: "BROADEN_SYNONYMS", strategy: expect.stringContaining("gouty") });
    expect(first.effect).toMatchObject({
      counts: { [MINE]: { before: 60, after: 61 } },
      knownPapers: { gained: [{ id: "k" }] },
    });
    expect(first.effect.titles.gained).toMatchObject([{ title: gouty.title }]);
  });

  test.each([
    ["Gouty flares after a rich diet", "gouty", false],
    ["Podagra and diet", "podagra", true],
  ])("says whether the word for %s is only a guess", async (title, clause, isGuess) => {
    const records = [...goutRecords(), { id: "k", title, abstract: title }];
    const [first] = await suggestionsOf(await project({ records, strategy: "gout AND diet", known: ["k"] }));
    expect(first.edit.clause).toContain(clause);
    expect(first.rationale.includes("not a known synonym")).toBe(isGuess);
  });

  test("guesses no word for a paper that another line would still keep out", async () => {
    const missed = [
      { id: "near", title: "Gout and fasting", abstract: "Fasting, then more fasting." },
      { id: "far", title: "Podagra and cherries", abstract: "Cherries, then more cherries." },
    ];
    const records = [...goutRecords(), ...missed];
    const [first] = await suggestionsOf(await project({ records, strategy: "gout AND diet", known: ["near", "far"] }));
    expect(first.edit.clause).toBe("fasting");
  });

  test("offers to remove a block, not to undo it with a word of the whole topic", async () => {
    const records = [...goutRecords(), { id: "k", title: "Gout surgery", abstract: "Surgery, then surgery." }];
    expect(typesOf(await suggestionsOf(await project({ records, strategy: "gout AND diet", known: ["k"] })))).toEqual([
      "RELAX_FILTERS",
    ]);
  });

  test("never offers a part of a phrase as its synonym", async () => {
    const missed = { id: "k", title: "Acid, acid and diet: urate in food", abstract: "Acid foods." };
    const records = [...goutRecords(), missed];
    const suggestions = await suggestionsOf(await project({ records, strategy: '"uric acid" AND diet', known: ["k"] }));
    expect(typesOf(suggestions)).toContain("BROADEN_SYNONYMS");
    expect(suggestions.map(({ edit }) => edit.clause)).not.toContain("acid");
  });

  test("moves a date limit only as far as the missed paper needs", async () => {
    const lumen = await project({ records: [...goutRecords(), gouty], strategy: "diet", known: ["k"] });
    await lumen.call("editPlan", { limits: { from: "2001", to: "2022" } });
    expect((await suggestionsOf(lumen))[0]).toMatchObject({
      type: "RELAX_FILTERS",
      limits: { from: "1990", to: "2022" },
    });
  });

  test("finds other forms of a word for a search that finds nothing", async () => {
    const [first] = await suggestionsOf(await project({ strategy: "gout AND diets", known: [] }));
    expect(first).toMatchObject({ type: "BROADEN_SYNONYMS", effect: { counts: { [MINE]: { before: 0, after: 60 } } } });
  });

  test("draws on MeSH entry terms", async () => {
    const standIn = await startStandIn("pubmed", { records: goutRecords(), thesaurus: [["Nutrition", "Diet"]] });
    const lumen = testLumen({ settings: { ...standIn.settings, ...RANGE } });
    await lumen.call("newProject", {
      project: "p",
      question: "Gout?",
      sources: ["pubmed"],
      strategy: "nutrition",
      clarify: false,
    });
    const [first] = await suggestionsOf(lumen);
    expect(first).toMatchObject({
      strategy: 'nutrition OR mesh:"Nutrition" OR diet',
      effect: { counts: { pubmed: { after: 60 } } },
    });
  });
});

describe("applying", () => {
  test("gives the count that was shown, logs who accepted it, and can be compared and undone", async () => {
    const lumen = await project();
    const [, second] = await suggestionsOf(lumen);
    const after = await lumen.call("test", { apply: 2 }, AGENT);
    expect(after.plan.strategy).toBe(second.strategy);
    expect(after.results[MINE].estimatedTotal).toBe(second.effect.counts[MINE].after);
    expect((await lumen.call("listTests", {})).items).toMatchObject([
      { iteration: 2, outOfDate: false, applied: { type: second.type, origin: "rule", by: AGENT.actor } },
      { iteration: 1, outOfDate: true, applied: null, knownRecall: { found: 5 } },
    ]);
    await lumen.call("undo", {});
    expect((await lumen.call("getPlan", {})).plan.strategy).toBe("gout");
    expect(await lumen.call("getTest", { id: "1" })).toMatchObject({ outOfDate: false, test: { iteration: 1 } });
  });

  test("says what the edits before have already lost, until the plan is edited otherwise", async () => {
    const lumen = await project({ settings: { tooBroadAbove: 30 } });
    const [{ effect }] = await suggestionsOf(lumen);
    const { adviceNotes } = await lumen.call("test", { apply: 1 });
    expect(adviceNotes[0]).toContain(`already lost an estimated ${Math.round(100 * (1 - effect.recall.estimate))}%`);
    await lumen.call("setStrategy", { text: "gout" });
    expect((await lumen.call("test", {})).adviceNotes.join()).not.toContain("already lost");
  });

  test.each([
    ["the plan has changed", (lumen) => lumen.call("setStrategy", { text: "gout OR urate" })],
    ["a known paper was added", (lumen) => lumen.call("addKnown", { ids: ["s1"] })],
    [
      "a paper that it loses was judged relevant",
      (lumen, key) => lumen.call("judge", { judgements: [{ key, relevant: true }] }),
    ],
  ])("is refused when %s", async (_, change) => {
    const lumen = await project();
    const [{ effect }] = await suggestionsOf(lumen);
    await change(lumen, effect.titles.lost[0].id);
    await expect(lumen.call("test", { apply: 1 })).rejects.toMatchObject({ code: "stale-suggestion" });
  });

  test("the researcher's own edit gets the same preview, with the known papers it loses", async () => {
    const lumen = await project();
    const { effect } = await lumen.call("previewEdit", { text: "(gout AND surgery).ti,ab.", syntax: "ovid" });
    expect(effect.counts[MINE]).toEqual({ before: 460, after: 200 });
    expect(effect.knownPapers.lost.map(({ id }) => id)).toEqual(KNOWN);
    expect(effect.recall.estimate).toBeLessThan(0.5);
    expect((await lumen.call("getPlan", {})).plan.strategy).toBe("gout");
  });
});

test("a date limit may lose relevant papers more often than other hits, whatever their words", async () => {
  const records = goutRecords().map((each) => ({ ...each, year: /^s\d?\d$/.test(each.id) ? 1980 : 2020 }));
  const lumen = await project({ records });
  await judgeTruthfully(lumen, 50);
  const { effect } = await lumen.call("previewEdit", { edit: { kind: "set-limits", limits: { from: "2000" } } });
  const { before, after } = effect.counts[MINE];
  expect(effect.recall.estimate).toBeGreaterThan(after / before);
  expect(effect.recall.low).toBeLessThan(after / before - 0.1);
});

describe("judging", () => {
  test("precision comes only from papers judged in random order", async () => {
    const lumen = await project();
    await judgeTruthfully(lumen, 30);
    expect((await lumen.call("test", {})).precisionEstimate).toBeNull();
    await judgeTruthfully(lumen, 80, "random");
    const { precisionEstimate, box } = await lumen.call("test", {});
    expect(precisionEstimate.n).toBeGreaterThanOrEqual(80);
    expect(precisionEstimate.low).toBeLessThan(60 / 460);
    expect(precisionEstimate.high).toBeGreaterThan(60 / 460);
    expect(box.papersFound.unique).toBe(0);
  });

  test("a judged or passed paper is not asked about again until that is undone", async () => {
    const lumen = await project();
    const next = async () => (await lumen.call("nextToJudge", { count: 2 })).papers.map(({ key }) => key);
    const [a, b] = await next();
    await lumen.call("judge", {
      judgements: [
        { key: a, relevant: true },
        { key: b, relevant: null },
      ],
    });
    expect((await next()).filter((key) => key !== a && key !== b)).toHaveLength(2);
    await lumen.call("undo", {});
    expect(await next()).toEqual([a, b]);
  });

  test("is for researchers, and for papers that exist", async () => {
    const lumen = await project();
    const judge = (key, options) => lumen.call("judge", { judgements: [{ key, relevant: true }] }, options);
    await expect(judge(`${MINE}/d9`, AGENT)).rejects.toMatchObject({ code: "researcher-only" });
    await expect(judge(`${MINE}/none`)).rejects.toMatchObject({ code: "unknown-paper" });
  });
});

describe("the pool of a library", () => {
  const many = [...topical("d", 900, DIET), ...topical("s", 5600, SURGERY)];

  test("is every hit, and another process judges the same random sample without reading them all", async () => {
    const lumen = await project({ records: many });
    const { pool, refinementSuggestions } = await lumen.call("test", {});
    expect(pool).toMatchObject({ size: 6500, basis: "whole" });
    expect(refinementSuggestions[0].effect.recallBasis).toContain("all 6,500 hits");

    const other = testLumen({ home: lumen.home, settings: RANGE });
    const [here, there] = [
      await lumen.call("nextToJudge", { order: "random", count: 40 }),
      await other.call("nextToJudge", { order: "random", count: 40 }),
    ];
    expect(there.pool).toMatchObject({ size: 2000, basis: "random" });
    expect(there.papers).toEqual(here.papers);
    await judgeTruthfully(other, 40, "random");
    const { precisionEstimate } = await lumen.call("test", {});
    expect(precisionEstimate.n).toBeGreaterThanOrEqual(40);
    expect(precisionEstimate.low).toBeLessThan(900 / 6500);
    expect(precisionEstimate.high).toBeGreaterThan(900 / 6500);

    const { effect } = await other.call("previewEdit", { edit: { kind: "require", clause: "diet" } });
    expect(effect.recallBasis).toContain("all 6,500 hits");
  });

  test("is still every hit when another source has failed", async () => {
    const lumen = await libraryProject(madeUpRecords(2100), { sources: [MINE, "pubmed"], settings: RANGE });
    expect((await lumen.call("test", {})).pool).toMatchObject({ basis: "whole", size: 2100 });
  });

  test("is read again only when the library has changed", async () => {
    const lumen = await project();
    const draws = async () => (await lumen.call("listReceipts", { purposes: ["pool"] })).items.length;
    await lumen.call("test", {});
    await judgeTruthfully(lumen, 10);
    const { refinementSuggestions } = await lumen.call("test", {});
    expect(await draws()).toBe(1);
    expect(refinementSuggestions).toEqual(await suggestionsOf(testLumen({ home: lumen.home, settings: RANGE })));

    const file = join(lumen.home, "retitled.jsonl");
    const retitled = goutRecords()
      .filter(({ id }) => id.startsWith("s"))
      .map((each) => ({ ...each, title: `${each.title} revised` }));
    writeFileSync(file, retitled.map((each) => JSON.stringify(each)).join("\n"));
    await lumen.libraries.add("mine", [file]);
    const { effect } = await lumen.call("previewEdit", { edit: { kind: "exclude", clause: "surgery" } });
    expect(effect.counts[MINE].before).toBe(460);
    expect(effect.titles.lost[0].title).toContain("revised");
  });

  test("is a random sample, and says so, past 50,000 hits", async () => {
    const records = Array.from({ length: 50_001 }, (_, n) => ({
      id: `r${n}`,
      title: `gout ${n % 2 ? "diet" : "toe"}`,
    }));
    const { pool } = await (await project({ records, known: [] })).call("test", {});
    expect(pool).toMatchObject({ size: 2000, basis: "random", description: expect.stringContaining("of the 50,001") });
  });
});

describe("the pool of remote sources", () => {
  async function remoteProject(id, records) {
    const standIn = await startStandIn(id, { records });
    const open = (home) => testLumen({ ...(home && { home }), settings: { ...standIn.settings, ...RANGE } });
    const lumen = open();
    await lumen.call("newProject", {
      project: "p",
      question: "Diet and gout?",
      sources: [id],
      strategy: "gout",
      clarify: false,
    });
    await lumen.call("addKnown", { ids: KNOWN.map((each) => `10.5555/d.${each.slice(1)}`) });
    return { lumen, reopen: () => open(lumen.home) };
  }
  const many = [...topical("d", 300, DIET), ...topical("s", 2200, SURGERY)];

  test("is a random 2,000, drawn once and judged from another process", async () => {
    const { lumen, reopen } = await remoteProject("pubmed", many);
    const { pool, refinementSuggestions } = await lumen.call("test", {});
    expect(pool).toMatchObject({ size: 2000, basis: "random" });
    expect(refinementSuggestions[0].effect.recall).not.toBeNull();
    const { papers } = await reopen().call("nextToJudge", { order: "random" });
    await reopen().call("judge", { judgements: papers.map(({ key }) => ({ key, relevant: false })) });
    expect((await lumen.call("test", {})).precisionEstimate).toMatchObject({ n: expect.any(Number) });
    expect((await lumen.call("listReceipts", { purposes: ["pool"] })).items).toMatchObject([
      { retrieved: 2000, new: 0 },
    ]);
  });

  test("is the whole of a small search", async () => {
    const { lumen } = await remoteProject("europepmc", goutRecords());
    expect((await lumen.call("test", {})).pool).toMatchObject({ size: 460, basis: "whole" });
  });

  test("gives no recall where only top hits can be had", async () => {
    const { lumen } = await remoteProject("europepmc", many);
    const { effect } = await lumen.call("previewEdit", { edit: { kind: "require", clause: "diet" } });
    expect(effect).toMatchObject({
      counts: { europepmc: { after: 300 } },
      recall: null,
      recallBasis: expect.stringContaining("top-ranked"),
    });
  });

  test("nothing narrower is suggested while a known paper cannot be checked", async () => {
    const { lumen } = await remoteProject("pubmed", goutRecords());
    await lumen.call("addKnown", { ids: ["smith-2020"] });
    expect(await lumen.call("test", {})).toMatchObject({
      refinementSuggestions: [],
      adviceNotes: [expect.stringContaining("smith-2020")],
    });
  });
});

describe("with a model", () => {
  const requiring = (clause) => ({ kind: "require", line: null, target: null, clause, rationale: "It fits." });

  test("its edits are measured, and one that is unreadable or loses a known paper is dropped", async () => {
    const model = await startModelStandIn([
      { edits: [requiring("surgery"), requiring("(diet"), requiring("diet OR tophus")] },
    ]);
    const lumen = await project({ settings: model.settings });
    await judgeAll(lumen, goutRecords());
    const result = await lumen.call("test", {});
    expect(result.refinementSuggestions.filter(({ origin }) => origin === "model")).toMatchObject([
      {
        type: "ADD_CONCEPT_BLOCK",
        edit: { clause: "diet OR tophus" },
        effect: { counts: { [MINE]: { before: 460 } } },
      },
    ]);
    expect(result.model).toMatchObject({ proposed: 3, shown: 1, failure: null });
    expect(JSON.parse(model.requests[0].prompt)).toMatchObject({
      sources: [{ hits: 460, query: "gout" }],
      titles: { length: 10 },
    });
  });

  test("the rules' suggestions stand when it fails", async () => {
    const model = await startModelStandIn(() => misbehave.text("no JSON here"));
    const result = await (await project({ settings: model.settings })).call("test", {});
    expect(result.refinementSuggestions).toEqual(await suggestionsOf(await project()));
    expect(result.model.failure).toBeTruthy();
  });
});

describe("automatic refinement", () => {
  test("stops after five edits and asks, without approving; aborting restores the plan", async () => {
    const words = ["alpha", "bravo", "delta", "hotel", "india", "oscar", "tango"];
    const missed = words.map((word) => ({ id: word, title: words.filter((each) => each !== word).join(" ") }));
    const strategy = words.join(" AND ");
    const records = [...missed, ...topical("d", 30, DIET, () => ({ title: words.join(" ") }))];
    const lumen = await project({ records, strategy, known: words });
    const { applied, stopped, question } = await lumen.call("autoRefine", {}, AGENT);
    expect([applied.length, stopped]).toEqual([5, "iteration-limit"]);
    expect(question.answers.map(({ operation }) => operation)).toEqual(["approve", "autoRefine", "test"]);
    await expect(lumen.call("run", {})).rejects.toMatchObject({ kind: "waiting" });
    expect((await lumen.call("test", question.answers[2].input)).plan.strategy).toBe(strategy);
  });

  test("does not narrow at an unknown cost", async () => {
    expect(await (await project({ known: [] })).call("autoRefine", {})).toMatchObject({
      applied: [],
      stopped: "recall-unknown",
    });
  });
});
