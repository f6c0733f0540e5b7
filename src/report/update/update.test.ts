import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { terminal } from "../../../test/support/cli.ts";
import { exportedPapers, paper, papers, REFUSED } from "../../../test/support/history.ts";
import { AGENT, libraryProject, testLumen, writeJsonLines } from "../../../test/support/lumen.ts";
import { scratchFolder } from "../../../test/support/scratch.ts";
import { startStandIn } from "../../../test/support/stand-ins/start.ts";

const dois = (list) => list.map(({ doi }) => Number(doi.split(".").at(-1))).sort((a, b) => a - b);

/** A project that has run under a standing approval. `later` gives the same project once PubMed holds other records. */
async function watched(records, { strategy = "gout", sources = ["pubmed"], library } = {}) {
  const home = scratchFolder();
  async function later(now, settings = {}) {
    const pubmed = await startStandIn("pubmed", { records: now });
    return { pubmed, lumen: testLumen({ home, settings: { ...pubmed.settings, ...settings } }) };
  }
  const { lumen, pubmed } = await later(records);
  if (library) await lumen.libraries.add("mine", [writeJsonLines(library)]);
  await lumen.call("newProject", { project: "p", question: "Gout?", sources, strategy, clarify: false });
  await lumen.call("approve", { standing: true });
  await lumen.call("run", { skipTest: true });
  return { lumen, pubmed, later, home };
}

test("an update tells what is new, gone and newly retracted, once", async () => {
  const { later } = await watched([...papers(0, 5), { ...paper(5), retracted: true }]);
  const retracted = [4, 5].map((n) => ({ ...paper(n), retracted: true }));
  const { lumen } = await later([...papers(1, 4), ...retracted, ...papers(6, 8)]);
  const update = await lumen.call("update", {}, AGENT);
  expect([update.new, update.gone, update.retracted].map(({ papers }) => dois(papers))).toEqual([[6, 7], [0], [4]]);
  expect(update.sources).toMatchObject([
    { queryChanged: false, added: { total: 2, database: 2 }, gone: { total: 1, database: 1 } },
  ]);
  expect(dois(await exportedPapers(lumen, { since: "update" }))).toEqual([6, 7]);
  expect(await exportedPapers(lumen)).toHaveLength(8);
  expect(await lumen.call("update", {})).toMatchObject({
    new: { count: 0 },
    gone: { count: 0 },
    retracted: { count: 0 },
  });
  expect((await lumen.call("getReport", {})).items[11].logged).toContain("added 2 records");
  expect(await exportedPapers(lumen, { since: "2020-01-01" })).toHaveLength(8);
  expect(await exportedPapers(lumen, { since: "2999-01-01" })).toEqual([]);
});

test("changes in the database are told from changes in the query, which needs a new approval", async () => {
  const { later } = await watched(papers(0, 10), { strategy: "gout AND year:2000..2005" });
  const { lumen } = await later([...papers(1, 10), paper(23), paper(27)]);
  await lumen.call("setStrategy", { text: "gout AND year:2003..2007" });
  await expect(lumen.call("update", {})).rejects.toMatchObject({ code: "approval-required" });
  await lumen.call("approve", {});
  await expect(lumen.call("update", {})).rejects.toMatchObject({ code: "test-required" });
  expect((await lumen.call("update", { skipTest: true })).sources).toMatchObject([
    { queryChanged: true, added: { database: 1, query: 3, unknown: 0 }, gone: { database: 1, query: 2, unknown: 0 } },
  ]);
});

test("a failure is not a loss; it is resumed, or on a later day begun again for every source", async () => {
  const { later } = await watched(papers(0, 3), { sources: ["pubmed", "library:mine"], library: papers(0, 3) });
  const { lumen, pubmed } = await later(papers(0, 4));
  const addToLibrary = (n) => lumen.libraries.add("mine", [writeJsonLines([paper(n)])]);
  await addToLibrary(10);
  pubmed.fail(REFUSED);
  expect(await lumen.call("update", {})).toMatchObject({
    complete: false,
    sources: [{ status: "failed", added: null, gone: null }, { status: "ok" }],
    new: { count: 1 },
    gone: { count: 0 },
  });
  await addToLibrary(11);
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 7 * 86_400_000, shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const nextWeek = await lumen.call("update", {});
  expect([nextWeek.resumed, dois(nextWeek.new.papers)]).toEqual([false, [11]]);
  pubmed.recover();
  const mended = await lumen.call("update", {});
  expect([mended.resumed, mended.complete, dois(mended.new.papers)]).toEqual([true, true, [3, 11]]);
});

test("an exact clause holds for the update, and a paper that now meets it is new", async () => {
  const { lumen: first, later } = await watched(papers(0, 6), { strategy: "gout* NEAR/1 diet*" });
  await first.call("applyExact", {});
  const { lumen } = await later([{ ...paper(0), abstract: "Gout diet." }, ...papers(1, 8)]);
  const update = await lumen.call("update", {});
  expect(dois(update.new.papers)).toEqual([0, 7]);
  expect(update.box.papersFound).toMatchObject({ unique: 6, setAside: 2 });
  expect(update.receipts[0].delta).not.toContain("Regrouping");
});

test("platforms are listed to search again, and what is then imported joins the new papers", async () => {
  const { lumen } = await watched(papers(0, 3), { sources: ["pubmed", "embase", "scopus"] });
  const importing = (searchedOn, records) =>
    lumen.call("import", { source: "embase", searchedOn, query: "gout:ti", files: [writeJsonLines(records)] });
  await importing("2024-01-01", papers(2, 5));
  await expect(exportedPapers(lumen, { since: "update" })).rejects.toMatchObject({ code: "never-updated" });
  expect((await lumen.call("update", {})).searchAgain).toMatchObject([
    { source: "embase", lastSearched: "2024-01-01", query: "gout:ti" },
    { source: "scopus", lastSearched: null, query: expect.stringContaining("TITLE-ABS-KEY") },
  ]);
  await importing("2024-06-01", papers(0, 6));
  expect(dois(await exportedPapers(lumen, { since: "update" }))).toEqual([5]);
});

test("Crossref is asked about retractions only on request", async () => {
  const { later } = await watched(papers(0, 3));
  const crossref = await startStandIn("crossref", { records: [paper(0), { ...paper(1), retracted: true }] });
  const { lumen } = await later(papers(0, 3), crossref.settings);
  await lumen.call("update", {});
  expect(crossref.requests).toEqual([]);
  expect(dois((await lumen.call("update", { checkRetractions: true })).retracted.papers)).toEqual([1]);
  expect((await lumen.call("update", { checkRetractions: true })).retracted.count).toBe(0);
});

test("there must be a full search to update, and a full run approved", async () => {
  const lumen = await libraryProject(papers(0, 3));
  await lumen.call("approve", {});
  await expect(lumen.call("update", {})).rejects.toMatchObject({ code: "nothing-to-update" });
  await lumen.call("run", { skipTest: true });
  await lumen.call("approve", { shortRun: true });
  await expect(lumen.call("update", {})).rejects.toMatchObject({ code: "approval-required" });
});

test("from cron it writes the new papers and says by its exit code how it went", async () => {
  const { home, later } = await watched(papers(0, 3));
  const { pubmed, lumen: library } = await later(papers(0, 4));
  const { lumen, folder } = terminal({ ...pubmed.env, LUMEN_HOME: home });
  expect((await lumen("update", "--out", "new.txt")).code).toBe(2);
  expect(pubmed.requests).toEqual([]);
  expect(await lumen("update", "--out", "new.ris")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("1 new paper,"),
  });
  expect(readFileSync(join(folder, "new.ris"), "utf8").match(/^DO {2}- .*$/gm)).toEqual(["DO  - 10.5555/paper.3"]);
  pubmed.fail(REFUSED);
  expect(await lumen("update", "--json")).toMatchObject({ code: 1, json: { complete: false } });
  await library.call("decline", {});
  expect((await lumen("update")).code).toBe(3);
});
