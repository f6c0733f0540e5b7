import { describe, expect, test } from "vitest";
import { libraryProject, testLumen } from "../../../test/support/lumen.ts";
import { startStandIn } from "../../../test/support/stand-ins/start.ts";
import { DIET, goutRecords, topical } from "../../../test/support/topical-records.ts";

const MINE = "library:mine";
const papers = [
  ...topical("d", 30, DIET),
  { id: "k1", title: "Gouty arthritis and diet", abstract: "Gouty flares follow a rich diet.", year: 2020 },
  { id: "k2", title: "Gout and diet long ago", abstract: "A history.", year: 1990 },
  { id: "k3", title: "Gout and diet in rats", abstract: "An animal study.", year: 2020 },
];

async function diagnose(strategy, known = [], limits = undefined) {
  const lumen = await libraryProject(papers, { strategy });
  if (known.length > 0) await lumen.call("addKnown", { ids: known });
  if (limits) await lumen.call("editPlan", { limits });
  return (await lumen.call("test", {})).diagnosis;
}

describe("in a library", () => {
  test("each line is counted, and then the plan's limits", async () => {
    const { sources } = await diagnose("1. gout\n2. rats OR history\n3. #1 NOT #2", [], { from: "2020" });
    const rows = sources[MINE].lines.map(({ number, hits }) => [number, hits]);
    expect(rows).toEqual([
      [1, 32],
      [2, 2],
      [3, 30],
      [null, 4],
    ]);
  });

  test("each miss is explained: not indexed, a line with the words used instead, an exclusion or a limit", async () => {
    const strategy = "1. gout\n2. diet\n3. rats\n4. (#1 AND #2) NOT #3";
    const { knownPapers, knownRecall } = await diagnose(strategy, ["d1", "k1", "k2", "k3", "10.1234/absent"], {
      from: "1995",
    });
    const cell = (id) => knownPapers.find((row) => row.id === id).sources[MINE];
    expect(knownRecall).toEqual({ total: 5, found: 1, missed: 4, unknown: 0 });
    expect(cell("10.1234/absent").status).toBe("not-indexed");
    expect(cell("k1")).toMatchObject({ status: "failed-line", failures: [{ line: 1 }] });
    expect(cell("k1").failures[0].usesInstead[0]).toContain("gouty");
    expect(cell("k2")).toMatchObject({ status: "removed-by-limit", explanation: expect.stringContaining("1990") });
    expect(cell("k3").failures).toMatchObject([{ line: 3, clause: "NOT rats" }]);
  });

  test.each([
    ["1. gout\n2. dieet\n3. #1 AND #2", 2, "finds nothing on its own"],
    ["1. rats\n2. history\n3. #1 AND #2", 2, "removes the last 1 hit"],
    ["1. rats\n2. diet\n3. #1 NOT #2", 2, "removes the last 1 hit"],
  ])("names the line that empties %j", async (strategy, line, why) => {
    const { emptiedBy } = (await diagnose(strategy)).sources[MINE];
    expect(emptiedBy).toMatchObject({ line, explanation: expect.stringContaining(why) });
  });

  test("terms that add nothing are named, also on lines of their own, but not those that exclude", async () => {
    const { terms } = (await diagnose("1. gout\n2. purine\n3. #1 OR #2 OR guot OR gouty\n4. #3 NOT (rats OR mice)"))
      .sources[MINE];
    expect(terms.map(({ term, line, finding }) => [term, line, finding])).toEqual([
      ["purine", 2, "adds-nothing"],
      ["guot", 3, "no-hits"],
    ]);
  });

  test("a term that brings mostly noise is named, though the search suits screening", async () => {
    const lumen = await libraryProject(goutRecords(), { strategy: "diet OR surgery" });
    await lumen.call("addKnown", { ids: ["d1", "d2", "d3", "d4", "d5"] });
    const { diagnosis, refinementSuggestions } = await lumen.call("test", {});
    expect(diagnosis.sources[MINE].terms).toMatchObject([{ term: "surgery", finding: "noise", onlyHits: 200 }]);
    expect(refinementSuggestions).toEqual([]);
  });

  test("a draft in another syntax is counted with its spans, and nothing is recorded", async () => {
    const lumen = await libraryProject(papers);
    const text = "1 gout.ti.\n2 rats.ti.\n3 1 and 2";
    const { sources, syntax } = await lumen.call("lineCounts", { text });
    expect(syntax).toBe("ovid");
    expect(sources[MINE].map(({ hits, span }) => [hits, text.slice(span.from, span.to).trim()])).toEqual([
      [32, "gout.ti."],
      [1, "rats.ti."],
      [1, "1 and 2"],
    ]);
    expect(await lumen.call("lineCounts", { text: "(gout" })).toMatchObject({
      sources: {},
      diagnostics: [{ severity: "error" }],
    });
    expect((await lumen.call("listReceipts", {})).total).toBe(0);
  });
});

describe("in a remote source", () => {
  const manyLines = [
    ...DIET.map((word, at) => `${at + 1}. ${word}`),
    "8. #1 AND (#2 OR #3 OR #4 OR #5 OR #6 OR #7)",
  ].join("\n");

  async function remoteProject(id, settings = {}) {
    const standIn = await startStandIn(id, { records: goutRecords() });
    const lumen = testLumen({ settings: { ...standIn.settings, ...settings } });
    await lumen.call("newProject", {
      project: "p",
      question: "Diet and gout?",
      sources: [id],
      strategy: manyLines,
      clarify: false,
    });
    await lumen.call("addKnown", { ids: ["10.5555/d.1", "10.5555/s.1", "10.5555/d.2"] });
    return { lumen, standIn };
  }

  test.each(["pubmed", "europepmc", "openalex"].flatMap((id) => [0, 5, 12, 40].map((budget) => [id, budget])))(
    "%s gets no more than a budget of %i requests",
    async (id, adviceRequests) => {
      const bare = await remoteProject(id, { adviceRequests: 0 });
      await bare.lumen.call("test", {});
      const { lumen, standIn } = await remoteProject(id, { adviceRequests, tooNarrowBelow: 1, tooBroadAbove: 20 });
      const { diagnosis } = await lumen.call("test", {});
      expect(standIn.requests.length - bare.standIn.requests.length).toBeLessThanOrEqual(adviceRequests);
      const counts = diagnosis.sources[id].lines.map(({ hits }) => hits);
      expect(counts).not.toContain(0);
      expect(counts.includes(null)).toBe(adviceRequests < 40);
      expect(diagnosis.knownRecall).toMatchObject(adviceRequests === 0 ? { unknown: 3 } : { found: 2, missed: 1 });
    },
  );

  test("a source that cannot look a paper up does not hide that the others miss it", async () => {
    const standIns = await Promise.all(["pubmed", "arxiv"].map((id) => startStandIn(id, { records: goutRecords() })));
    const lumen = testLumen({ settings: Object.assign({}, ...standIns.map(({ settings }) => settings)) });
    await lumen.call("newProject", { project: "p", question: "Diet?", sources: ["pubmed", "arxiv"], strategy: "diet" });
    await lumen.call("addKnown", { ids: ["10.5555/s.1"] });
    const [row] = (await lumen.call("test", {})).diagnosis.knownPapers;
    expect(row).toMatchObject({
      found: false,
      sources: { pubmed: { status: "failed-line" }, arxiv: { status: "unknown" } },
    });
  });

  test("a failure during diagnosis leaves unknowns under one receipt, and the verdict stands", async () => {
    const { lumen, standIn } = await remoteProject("pubmed");
    standIn.fail(500, { after: 2, times: 1000 });
    const { diagnosis, results } = await lumen.call("test", {});
    expect(results.pubmed).toMatchObject({ status: "ok", estimatedTotal: 60 });
    expect(diagnosis.knownRecall).toMatchObject({ missed: 0, unknown: 3 });
    expect(diagnosis.sources.pubmed.lines.map(({ hits }) => hits)).toEqual([...DIET.map(() => null), 60]);
    expect((await lumen.call("listReceipts", { purposes: ["preview"] })).items).toMatchObject([{ status: "failed" }]);
  });
});
