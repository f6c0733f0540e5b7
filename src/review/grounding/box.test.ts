import { expect, test } from "vitest";
import { AGENT, libraryProject, madeUpRecords } from "../../../test/support/lumen.ts";

test("the next action follows the work", async () => {
  const lumen = await libraryProject(madeUpRecords(120));
  const next = async () => (await lumen.call("status", {})).nextAction;
  expect(await next()).toMatchObject({ action: "test_search" });
  for (const [operation, input, expected] of [
    ["test", {}, { action: "approve_plan", owner: "researcher" }],
    ["setStrategy", { text: "gout AND year:2001" }, { action: "test_search" }],
    ["test", {}, { action: "refine_query", owner: "both" }],
    ["approve", { reason: "Enough" }, { action: "search_database", database: "library:mine" }],
    ["run", {}, { action: "synthesize_results" }],
    ["editBox", { stage: "validation", due: "2030-01-31" }, { action: "write_report", due: "2030-01-31" }],
    ["setStrategy", { text: "gout" }, { action: "test_search" }],
  ]) {
    await lumen.call(operation, input);
    expect(await next(), operation).toMatchObject(expected);
  }
  expect((await lumen.call("status", {})).databasesSearched.sources).toEqual({ "library:mine": "out-of-date" });
});

test("Δ marks what changed since each viewer's own last view", async () => {
  const lumen = await libraryProject(madeUpRecords(5));
  await lumen.call("editBox", { openQuestions: ["Children too?"] }, AGENT);
  expect((await lumen.call("status", {})).changed).toEqual(["openQuestions"]);
  expect((await lumen.call("status", {})).changed).toEqual([]);
  expect((await lumen.call("status", { since: 1 })).changed).toEqual(["openQuestions"]);
});

test("a limit shows as a filter, replaces the assumption that there is none, and is undone with it", async () => {
  const lumen = await libraryProject(madeUpRecords(40));
  const before = await lumen.call("status", {});
  await lumen.call("editPlan", { limits: { from: "2010", reason: "the drug was new" }, reason: "Protocol" });
  const limited = await lumen.call("status", {});
  expect(limited.currentFilters).toEqual(["year:2010.."]);
  expect(limited.searchAssumptions).toContain("Published from 2010: the drug was new.");
  expect(limited.searchAssumptions.join()).not.toContain("No date limit");
  expect((await lumen.call("test", {})).results["library:mine"].estimatedTotal).toBe(20);

  expect((await lumen.call("undo", {})).box).toMatchObject({
    currentFilters: [],
    searchAssumptions: before.searchAssumptions,
    planVersion: 3,
  });
  expect((await lumen.call("redo", {})).box).toMatchObject({
    currentFilters: ["year:2010.."],
    planVersion: 4,
    canRedo: false,
  });
  expect((await lumen.call("planHistory", {})).items.map(({ reason }) => reason).slice(0, 3)).toEqual([
    "Protocol",
    "Undo of: Protocol",
    "Protocol",
  ]);
});

test("an edit that changes nothing leaves the approval standing", async () => {
  const lumen = await libraryProject(madeUpRecords(5));
  await lumen.call("approve", {});
  expect(await lumen.call("setStrategy", { text: " gout " })).toMatchObject({ changed: false, version: 1 });
  expect((await lumen.call("status", {})).approval).not.toBeNull();
});
