import { expect, test } from "vitest";
import { libraryProject, testLumen } from "../../../test/support/lumen.ts";
import { startStandIn } from "../../../test/support/stand-ins/start.ts";
import { DIET, goutRecords, SURGERY, topical } from "../../../test/support/topical-records.ts";
import { catalogue } from "../../operations/catalogue.ts";
import { plainClasses } from "./classify.ts";

const FILLED = { reason: "why", text: "gout", ids: ["1"], value: "x", files: ["a.ris"] };

/** The remedy of that class, every action of which must be a valid call. */
async function remedyOf(lumen, outcome) {
  const { remedies } = await lumen.call("test", {});
  const remedy = remedies.find((each) => each.outcome === outcome);
  for (const action of [remedy.first, remedy.fallback, ...remedy.question.answers]) {
    if (action.kind === "link") expect(action.url).toMatch(/^https?:/);
    else
      catalogue[action.operation].input.parse({
        ...action.input,
        ...(action.needs && { [action.needs]: FILLED[action.needs] }),
      });
  }
  return remedy;
}
const perform = (lumen, { operation, input }) => lumen.call(operation, input);

async function remoteProject(recordsBySource, settings = {}) {
  const standIns = await Promise.all(
    Object.entries(recordsBySource).map(([id, records]) => startStandIn(id, { records })),
  );
  const lumen = testLumen({ settings: Object.assign(settings, ...standIns.map((each) => each.settings)) });
  await lumen.call("newProject", {
    project: "p",
    question: "Gout?",
    sources: Object.keys(recordsBySource),
    strategy: "gout",
    clarify: false,
  });
  return { lumen, standIns };
}

const spirit = (count) =>
  Array.from({ length: count }, (_, n) => ({
    id: `p${n}`,
    title: `Mercury planet orbit ${["crater", "probe", "magnetosphere"][n % 3]}`,
  }));
const metal = (count) =>
  Array.from({ length: count }, (_, n) => ({
    id: `m${n}`,
    title: `Mercury poisoning fish ${["blood", "infants", "toxicity"][n % 3]}`,
  }));

test("EMPTY_RESULTS names the line, and its first remedy finds hits", async () => {
  const lumen = await libraryProject(goutRecords(), { strategy: "1. gout\n2. year:1900\n3. #1 AND #2" });
  const { details, first } = await remedyOf(lumen, "EMPTY_RESULTS");
  expect(details.join()).toContain("line 2");
  expect((await perform(lumen, first)).analysis.totalRange.low).toBe(460);
});

test("AMBIGUOUS_TERMINOLOGY gives a filter for each reading, the known papers' first", async () => {
  const lumen = await libraryProject([...spirit(26), ...metal(20)], { strategy: "mercury" });
  await lumen.call("addKnown", { ids: ["m1"] });
  const { readings, question } = await remedyOf(lumen, "AMBIGUOUS_TERMINOLOGY");
  expect(readings[0].examples[0].title).toContain("poisoning");
  expect(question.answers.map(({ operation }) => operation).slice(0, 2)).toEqual(["applyEdit", "previewEdit"]);
  await perform(lumen, question.answers[0]);
  expect((await lumen.call("test", {})).analysis.totalRange.low).toBe(20);
});

test("DATABASE_COVERAGE_GAP offers a complementary source", async () => {
  const { lumen } = await remoteProject({ pubmed: topical("d", 5, DIET) });
  await lumen.call("addKnown", { ids: ["10.5555/elsewhere"] });
  const { details, first } = await remedyOf(lumen, "DATABASE_COVERAGE_GAP");
  expect(details[0]).toContain("biomedicine");
  expect((await perform(lumen, first)).plan.sources).toEqual(["pubmed", "openalex"]);
});

test("QUERY_TOO_BROAD offers measured ways to narrow, and a short run", async () => {
  const records = Array.from({ length: 10_000 }, (_, n) => ({
    id: `r${n}`,
    title: n % 20 ? `gout ${SURGERY[1 + (n % 6)]}` : "gout diet",
  }));
  const lumen = await libraryProject(records);
  await lumen.call("addKnown", { ids: ["r0", "r20", "r40"] });
  const { first, fallback } = await remedyOf(lumen, "QUERY_TOO_BROAD");
  expect(first).toMatchObject({ operation: "test", input: { apply: 1 } });
  expect((await perform(lumen, fallback)).approval.mode).toBe("short");
});

test("ACCESS_RESTRICTED leads to the user's library", async () => {
  const records = topical("d", 5, DIET, () => ({ access: "abstract-only" }));
  const { lumen } = await remoteProject(
    { openalex: records },
    { resolverUrl: "https://library.example/openurl?sid=x" },
  );
  const { fallback, question } = await remedyOf(lumen, "ACCESS_RESTRICTED");
  expect(new URL(fallback.url).searchParams.get("rft_id")).toMatch(/^info:doi\/10\.5555\/d\./);
  expect((await perform(lumen, question.answers[0])).searchAssumptions.at(-1)).toContain("abstract only");
});

test("INCONSISTENT_RESULTS says how the sources differ", async () => {
  const { lumen } = await remoteProject({ pubmed: topical("d", 5, DIET), openalex: topical("d", 150, DIET) });
  const { summary, details } = await remedyOf(lumen, "INCONSISTENT_RESULTS");
  expect(summary).toBe("OpenAlex has 150 hits and PubMed only 5.");
  expect(details).toEqual([expect.stringContaining("every field"), expect.stringContaining("biomedicine")]);
});

test.each([
  [500, "SOURCE_UNAVAILABLE"],
  [429, "RATE_LIMITED"],
  [401, "KEY_REFUSED"],
])("HTTP %i is %s, and never an empty result", async (status, outcome) => {
  const { lumen, standIns } = await remoteProject({ openalex: [] }, { openalexKey: "k" });
  standIns[0].fail(status, { times: 1000 });
  await remedyOf(lumen, outcome);
  expect((await lumen.call("getTest", {})).test.remedies).toHaveLength(1);
});

test.each([
  [{ status: "ok", resultsCount: 9999 }, topical("d", 30, DIET), []],
  [{ status: "ok", resultsCount: 10_000 }, [], ["QUERY_TOO_BROAD"]],
  [{ status: "empty", resultsCount: 0 }, [], ["EMPTY_RESULTS"]],
  [{ status: "failed", resultsCount: null }, [], ["SOURCE_UNAVAILABLE"]],
])("one search is classified from its receipt and records: %j", (receipt, records, expected) => {
  expect(plainClasses(receipt, records)).toEqual(expected);
});
