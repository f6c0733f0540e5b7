import { expect, onTestFinished, test } from "vitest";
import { AGENT, libraryProject, madeUpRecords, testLumen } from "../../test/support/lumen.ts";
import { sampleRecords } from "../review/sample/sample-records.ts";
import { ground } from "./ground.ts";

async function grounded({ answers = [], tool = () => ({ records: madeUpRecords(30), total: 30 }), ...options } = {}) {
  const [asked, searched] = [[], []];
  const research = await ground({
    question: "Does diet prevent gout?",
    tools: { mine: (request) => searched.push(request) && tool(request), other: () => [] },
    approve(question) {
      asked.push(question.text);
      const answer = answers.length > 0 ? answers.shift() : "approve";
      if (answer instanceof Error) throw answer;
      return answer;
    },
    ...options,
  });
  onTestFinished(() => research.close());
  return { research, asked, searched };
}

test("a search is previewed, approved, run and receipted, and the box follows", async () => {
  const { research, asked } = await grounded();
  expect(Object.keys(research.stateDelta())).toContain("researchQuestion");
  const { receipt, records } = await research.search("mine", "gout AND diet", { filters: ["year:2000.."] });
  expect(asked).toEqual([expect.stringMatching(/mine: gout AND diet\nFilters: year:2000../)]);
  expect(records).toHaveLength(30);
  expect(receipt).toMatchObject({ status: "ok", new: 30, approved: true, reported: true, actor: { role: "agent" } });
  expect(Object.keys(research.stateDelta())).toEqual(["stage", "nextAction", "papersFound", "databasesSearched"]);
  expect(research.stateDelta()).toEqual({});
  expect(research.promptText()).toContain("Δ Papers found: 30");
  expect(research.box).toMatchObject({ nextAction: { database: "tool:other" }, effort: { sourcesSearchedShare: 0.5 } });
});

test("a short run takes 20, an edit replaces the query, and anything but a yes searches nothing", async () => {
  const answers = ["short-run", { edit: "podagra" }, { decline: "Too vague" }, true, undefined];
  const { research, searched } = await grounded({ answers });
  expect((await research.search("mine", "gout")).receipt).toMatchObject({
    purpose: "short-run",
    status: "ok",
    retrieved: 20,
    resultsCount: 30,
  });
  expect((await research.search("mine", "gout")).receipt).toMatchObject({ query: "podagra", approved: true, new: 10 });
  expect(await research.search("mine", "diet")).toEqual({ status: "declined", reason: "Too vague" });
  for (const query of ["a", "b"]) expect((await research.search("mine", query)).status).toBe("declined");
  expect(searched.map(({ query, limit }) => [query, limit])).toEqual([
    ["gout", 20],
    ["podagra", undefined],
  ]);
  expect(research.box.waiting).toEqual([]);
});

test("a key makes a call idempotent: across an interrupt, at the same time, and in a later process", async () => {
  const lumen = testLumen();
  const { research, asked, searched } = await grounded({
    lumen,
    answers: [new Error("interrupt"), "approve", "decline"],
  });
  await expect(research.search("mine", "gout", { key: "k" })).rejects.toThrow("interrupt");
  const [first, second] = await Promise.all([1, 2].map(() => research.search("mine", "gout", { key: "k" })));
  await research.search("mine", "diet", { key: "no" });
  const { seq } = research.box;

  const later = await grounded({ lumen });
  const again = await later.research.search("mine", "gout", { key: "k" });
  expect([second, again]).toEqual([first, first]);
  expect((await later.research.search("mine", "diet", { key: "no" })).status).toBe("declined");
  expect([asked.length, searched.length, later.asked.length, later.searched.length]).toEqual([3, 1, 0, 0]);
  expect((await lumen.call("status", {})).seq).toBe(seq);
});

test.each([
  [
    Object.assign(new Error("GET https://u:p@api.example/s?api_key=s3cret gave 429, token=s3cret"), { status: 429 }),
    "RATE_LIMITED",
  ],
  [Object.assign(new Error("Bearer s3cret refused"), { response: { status: 401 } }), "KEY_REFUSED"],
  [new Error("socket hang up"), "SOURCE_UNAVAILABLE"],
])("a tool that throws has failed, with a remedy and no key in its receipt", async (error, outcome) => {
  const { research } = await grounded({ tool: () => Promise.reject(error) });
  const result = await research.search("mine", "gout");
  expect(result).toMatchObject({ receipt: { status: "failed", resultsCount: null }, remedies: [{ outcome }] });
  expect(JSON.stringify(result)).not.toMatch(/s3cret|u:p/);
});

test.each([
  [() => [], "empty", ["EMPTY_RESULTS"]],
  [() => undefined, "failed", ["SOURCE_UNAVAILABLE"]],
  [() => ({ records: madeUpRecords(5), total: 36_935 }), "partial", ["QUERY_TOO_BROAD"]],
  [() => ({ records: [], total: 12 }), "partial", []],
  [() => sampleRecords().filter(({ title }) => /farms|Klebsiella/.test(title)), "ok", ["AMBIGUOUS_TERMINOLOGY"]],
])("what a tool returns is classified", async (tool, status, outcomes) => {
  const { receipt, remedies } = await (await grounded({ tool })).research.search("mine", "gout");
  expect([receipt.status, remedies.map(({ outcome }) => outcome)]).toEqual([status, outcomes]);
});

test("a sample needs no approval and finds no papers; a repeated search is pointed out and counted", async () => {
  const { research, asked } = await grounded();
  expect((await research.test("mine", "diet")).receipt).toMatchObject({ purpose: "test", new: 0 });
  expect([asked, research.box.papersFound.unique, research.box.stage]).toEqual([[], 0, "scoping"]);
  const { receipt } = await research.search("mine", "gout");
  await research.search("mine", " gout ");
  expect(asked[1]).toContain(`This repeats search ${receipt.id}`);
  expect(research.box.effort).toMatchObject({ refinementCycles: 1, repeatedSearches: 1 });
});

test("a reported search is flagged unless an unused approval covers that very query", async () => {
  const lumen = await libraryProject(madeUpRecords(3), { sources: ["library:mine", "tool:web"] });
  const recap = async (query, count = 2) =>
    (await lumen.call("searchRecap", { database: "web", query, records: madeUpRecords(count) }, AGENT)).receipt;
  expect(await recap("gout")).toMatchObject({
    approved: false,
    warnings: expect.arrayContaining(["No approval covers this search."]),
  });
  await lumen.call("approve", { shortRun: true });
  expect((await recap("gout OR diet")).approved).toBe(false);
  expect((await recap("gout", 21)).approved).toBe(false);
  expect((await recap("gout")).approved).toBe(true);
  expect((await recap("gout")).approved).toBe(false);
});

test("one key never answers a search with the records of another", async () => {
  const { research, searched } = await grounded();
  await research.test("mine", "gout", { key: "step" });
  expect((await research.search("mine", "gout", { key: "step" })).receipt.purpose).toBe("reported");
  expect((await research.search("mine", "diet", { key: "step" })).receipt.query).toBe("diet");
  expect(searched).toHaveLength(3);
});
