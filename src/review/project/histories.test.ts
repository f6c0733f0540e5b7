import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { AGENT, libraryProject, madeUpRecords, writeJsonLines } from "../../../test/support/lumen.ts";

const progress = async (lumen) => (await lumen.call("status", {})).databasesSearched.sources;

async function exported(lumen, input = {}) {
  let text = "";
  for await (const chunk of (await lumen.call("export", { format: "jsonl", ...input })).chunks) text += chunk;
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

async function run(lumen, approval = {}) {
  await lumen.call("approve", approval);
  return lumen.call("run", { skipTest: true });
}

test("a plan's approval covers each source once, whoever searches it", async () => {
  const lumen = await libraryProject(madeUpRecords(3), { sources: ["library:mine", "tool:own"] });
  const recap = (database) => lumen.call("searchRecap", { database, query: "gout" }, AGENT);
  await lumen.call("approve", {});
  expect((await recap("library:mine")).receipt.approved).toBe(true);
  const { receipts } = await lumen.call("run", { skipTest: true }, AGENT);
  expect(receipts.map(({ database }) => database)).toEqual(["tool:own"]);

  await lumen.call("approve", {});
  await recap("library:mine");
  expect((await recap("tool:own")).box.approval).toBeNull();
  await expect(lumen.call("run", { skipTest: true }, AGENT)).rejects.toMatchObject({ code: "approval-required" });
});

test("an unapproved recap neither stands for a planned source's search nor rewrites its records", async () => {
  const records = madeUpRecords(2);
  const lumen = await libraryProject(records);
  await lumen.call("searchRecap", { database: "library:mine", query: "flu" }, AGENT);
  expect(await progress(lumen)).toEqual({ "library:mine": "not-searched" });
  await run(lumen);
  const invented = { ...records[0], abstract: "Invented.", volume: "1", pages: "2", issue: "3" };
  await lumen.call("searchRecap", { database: "library:mine", query: "flu", records: [invented] }, AGENT);
  expect((await exported(lumen)).map(({ abstract }) => abstract)).toEqual(records.map(({ abstract }) => abstract));
});

test("a reported failure has no count, and a key serves one search", async () => {
  const lumen = await libraryProject(madeUpRecords(1));
  const request = {
    database: "own",
    query: "gout",
    total: 0,
    failure: { kind: "rate-limited", message: "429" },
    key: "k",
  };
  expect((await lumen.call("searchRecap", request)).receipt).toMatchObject({ status: "failed", resultsCount: null });
  await expect(lumen.call("searchRecap", { ...request, query: "flu" })).rejects.toMatchObject({ code: "key-reused" });
});

test("a source stays searched through a later short run, and through edits that do not touch its search", async () => {
  const lumen = await libraryProject(madeUpRecords(30), { sources: ["library:mine", "embase"] });
  const batch = (topic) =>
    lumen.call("import", { source: "embase", hits: 4, files: [writeJsonLines(madeUpRecords(2, topic))] });
  await run(lumen);
  await batch("flu");
  await lumen.call("editPlan", { budget: { maxRecords: 500 } });
  await run(lumen, { shortRun: true });
  await batch("mumps");
  expect(await progress(lumen)).toEqual({ "library:mine": "searched", embase: "searched" });
  await lumen.call("setStrategy", { text: "diet" });
  await lumen.call("import", { source: "embase", platform: "Embase.com" });
  expect(await progress(lumen)).toEqual({ "library:mine": "out-of-date", embase: "out-of-date" });
});

test("a retraction outlasts a fuller copy of the record, and reaches each source's export", async () => {
  const [record] = madeUpRecords(1);
  const lumen = await libraryProject([record]);
  await run(lumen);
  for (const more of [{ retracted: true }, { volume: "1", pages: "2" }]) {
    await lumen.call("import", { source: "scopus", files: [writeJsonLines([{ ...record, ...more }])] });
  }
  expect(await exported(lumen, { source: "scopus" })).toMatchObject([{ volume: "1", retracted: true }]);
  expect(await exported(lumen, { source: "library:mine" })).toMatchObject([{ retracted: true }]);
});

test("an import's trail names its database, and does not pass the day of import off as that of the search", async () => {
  const lumen = await libraryProject(madeUpRecords(1));
  await lumen.call("import", { source: "ovid", database: "APA PsycInfo", files: [writeJsonLines(madeUpRecords(1))] });
  expect((await exported(lumen))[0].notes[0]).toContain("found in APA PsycInfo (ovid) and imported on");
  await lumen.call("import", { source: "ovid", searchedOn: "2024-03-04" });
  expect((await exported(lumen))[0].notes[0]).toContain("found in APA PsycInfo (ovid) on 2024-03-04");
});

test("a run says what an abandoned strategy left behind, and withdrawing that search takes it out", async () => {
  const lumen = await libraryProject([...madeUpRecords(3), ...madeUpRecords(5, "flu")], { strategy: "diet" });
  const [{ id }] = (await run(lumen)).receipts;
  await lumen.call("setStrategy", { text: "gout" });
  const [{ warnings, next }] = (await run(lumen)).receipts;
  expect(warnings).toEqual([`An earlier query (${id}) found 5 records that this one did not.`]);
  expect(next).toContain(`lumen withdraw ${id}`);

  await expect(lumen.call("withdrawSearch", { receipt: id }, AGENT)).rejects.toMatchObject({ code: "researcher-only" });
  await lumen.call("withdrawSearch", { receipt: id, reason: "Too broad" });
  expect(await exported(lumen)).toHaveLength(3);
  expect(await progress(lumen)).toEqual({ "library:mine": "searched" });
  const report = await lumen.call("getReport", {});
  expect(report.flow.main).toMatchObject({ identified: 3, remaining: 3 });
  expect(JSON.stringify(report)).toContain("was withdrawn, and is not counted. Reason: Too broad.");

  const { chunks } = await lumen.call("export", { format: "bundle" });
  const file = { name: "bundle", base64: (await buffer(chunks)).toString("base64") };
  expect(await lumen.call("verifyBundle", { file })).toMatchObject({ valid: true });
});
