import { buffer, text } from "node:stream/consumers";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { parse, write } from "../../../test/support/export-samples.ts";
import { AGENT, libraryProject, madeUpRecords } from "../../../test/support/lumen.ts";

const RECORDS = madeUpRecords(10);
const DETAILS = { source: "central", platform: "Wiley", searchedOn: "2026-03-04", query: "gout:ti", hits: 10 };

const upload = (content, name = "export.txt") => ({ name, base64: Buffer.from(content).toString("base64") });
const ris = async (records, name) => upload(await write(records, "ris"), name);

async function setUp(options) {
  const lumen = await libraryProject(RECORDS.slice(0, 4), options);
  const exported = async (input) => text((await lumen.call("export", input)).chunks);
  return {
    lumen,
    add: (files, more = {}) => lumen.call("import", { source: "central", files, ...more }),
    journal: () => exported({ format: "ndjson" }),
    papers: async (input) => (await parse(await exported({ format: "csl-json", ...input }))).records,
    box: () => lumen.call("status", {}),
    async runLibrary() {
      await lumen.call("approve", {});
      await lumen.call("run", { skipTest: true });
    },
  };
}

test("an import gets a receipt, provenance and deduplication like any search", async () => {
  const { add, papers, box, runLibrary } = await setUp();
  await runLibrary();
  const { receipt } = await add([await ris(RECORDS)], DETAILS);
  expect(receipt).toMatchObject({
    reported: true,
    purpose: "import",
    status: "ok",
    platform: "Wiley",
    query: "gout:ti",
  });
  expect(receipt).toMatchObject({ resultsCount: 10, retrieved: 10, new: 6, warnings: [] });
  expect((await box()).papersFound).toMatchObject({ identified: 14, duplicates: 4, unique: 10 });
  expect((await papers())[0].notes).toContain(
    `Lumen: found in central on 2026-03-04 (plan version 1, receipt ${receipt.id})`,
  );
});

test("batches make one search across calls, which is short until the last", async () => {
  const { add } = await setUp();
  const first = (await add([await ris(RECORDS.slice(0, 3)), await ris(RECORDS.slice(3, 6))], DETAILS)).receipt;
  expect(first).toMatchObject({ status: "partial", retrieved: 6, warnings: ["Received 6 of 10 records."] });
  const { receipt, continued } = await add([await ris(RECORDS.slice(5))]);
  expect(continued).toBe(true);
  expect(receipt).toMatchObject({ id: first.id, status: "ok", retrieved: 10, new: 10, query: "gout:ti" });
  expect(receipt.warnings).toEqual(["The files overlap: 1 record came again and counted once."]);
});

test.each([
  ["another query", { ...DETAILS, query: "diet" }],
  ["another date", { ...DETAILS, searchedOn: "2026-05-01" }],
  ["no details, after a complete search", {}],
  ["a request for one", { ...DETAILS, newSearch: true }],
])("%s starts a new search", async (_name, details) => {
  const { add } = await setUp();
  const { receipt } = await add([await ris(RECORDS)], DETAILS);
  expect((await add([await ris(madeUpRecords(2, "diet"))], details)).receipt.id).not.toBe(receipt.id);
});

test("the same file again changes nothing, under any name or source", async () => {
  const { add, journal } = await setUp();
  const file = await ris(RECORDS);
  expect((await add([file, file], DETAILS)).receipt).toMatchObject({ retrieved: 10, warnings: [] });
  const before = await journal();
  for (const details of [DETAILS, {}, { source: "other" }]) {
    expect(await add([{ ...file, name: "copy" }], details)).toMatchObject({ changed: false, repeatedFiles: ["copy"] });
  }
  await expect(add([file], { hits: 12 })).rejects.toMatchObject({ code: "details-differ" });
  expect(await journal()).toBe(before);
});

test("details can be added later, and corrected when asked", async () => {
  const { add } = await setUp();
  const { receipt } = await add([await ris(RECORDS)]);
  expect([receipt.resultsCount, receipt.warnings.length]).toEqual([null, 3]);
  expect((await add([], { hits: 11 })).receipt).toMatchObject({ id: receipt.id, status: "partial" });
  expect((await add([], { ...DETAILS, correct: true })).receipt).toMatchObject({
    id: receipt.id,
    status: "ok",
    new: 10,
  });
});

test("a file that cannot be read changes nothing, even beside a good one", async () => {
  const { add, journal, lumen } = await setUp();
  const before = await journal();
  await expect(add([await ris(RECORDS), upload("<html>Sign in")])).rejects.toMatchObject({ code: "format-unknown" });
  await expect(add([])).rejects.toMatchObject({ code: "no-files" });
  await expect(lumen.call("import", DETAILS, AGENT)).rejects.toMatchObject({ kind: "forbidden" });
  expect(await journal()).toBe(before);
});

test("a bad record makes the search partial, and is named with its file and line", async () => {
  const { add } = await setUp();
  const result = await add([upload('{"title":"A"}\n{"title"\n', "a.jsonl")]);
  expect(result).toMatchObject({
    unreadable: 1,
    problems: [{ file: "a.jsonl", line: 2 }],
    receipt: { status: "partial" },
  });
});

test("a search that found nothing is recorded with no file", async () => {
  const { add } = await setUp();
  expect((await add([], { ...DETAILS, hits: 0 })).receipt).toMatchObject({ status: "empty", resultsCount: 0 });
  expect((await add([], { ...DETAILS, hits: 0 })).changed).toBe(false);
});

test("records that merely share an id are both kept, and a thinner copy replaces nothing", async () => {
  const { add, papers } = await setUp();
  await add([upload("id,title,abstract\n1,Gout and beer,Text\n")]);
  await add([upload("id,title\n1,Cherries\n"), upload("id,title\n1,Gout and beer\n")]);
  expect(await papers()).toMatchObject([{ title: "Gout and beer", abstract: "Text" }, { title: "Cherries" }]);
});

test("known papers are checked, also by a PMID that only another source gave", async () => {
  const { add, lumen } = await setUp();
  await add([await ris([{ ...RECORDS[0], pmid: "77" }])], { source: "other" });
  await lumen.call("addKnown", { ids: ["77", RECORDS[1].doi, "10.5555/absent"] });
  const { receipt } = await add([await ris(RECORDS)], DETAILS);
  expect(receipt.imported.knownPapers).toEqual({
    found: expect.arrayContaining(["77", RECORDS[1].doi]),
    missed: ["10.5555/absent"],
  });
  expect(receipt.warnings).toEqual([expect.stringContaining("10.5555/absent")]);
});

test("with no query given, a planned source's receipt shows the plan's and says so", async () => {
  const { add, box } = await setUp({ sources: ["embase"] });
  const { receipt } = await add([await ris(RECORDS)], { ...DETAILS, source: "Embase", query: undefined });
  expect(receipt.query).toContain("gout");
  expect(receipt.warnings).toEqual([expect.stringContaining("the plan's is shown")]);
  expect((await box()).databasesSearched.sources).toEqual({ embase: "searched" });
});

test("withdrawing an import leaves the project as it was, and the files can be imported again", async () => {
  const { add, papers, box, runLibrary, lumen } = await setUp();
  await runLibrary();
  await add([await ris(RECORDS.slice(0, 2))], { hits: 2, query: "first" });
  const look = async () => [await papers(), (await box()).papersFound, (await box()).databasesSearched];
  const before = await look();
  const file = await ris(RECORDS.map((record) => ({ ...record, volume: "9" })));
  const { receipt } = await add([file], { ...DETAILS, hits: 99 });
  expect((await lumen.call("withdrawSearch", { receipt: receipt.id })).receipt.status).toBe("skipped");
  expect(await look()).toEqual(before);
  await expect(lumen.call("withdrawSearch", { receipt: receipt.id })).rejects.toMatchObject({ kind: "not-found" });
  expect((await add([file], DETAILS)).receipt).toMatchObject({ retrieved: 10, new: 6 });
});

describe("export", () => {
  async function counts(input) {
    const { add, lumen, runLibrary } = await setUp();
    await runLibrary();
    await add([await ris(RECORDS)]);
    const files = unzipSync(await buffer((await lumen.call("export", { format: "ris", ...input })).chunks));
    return Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString().match(/^ER/gm).length]);
  }

  test("splits the merged papers, with no empty last file", async () => {
    expect(await counts({ split: 5 })).toEqual([
      ["p-1.ris", 5],
      ["p-2.ris", 5],
    ]);
  });

  test("gives each source's own records", async () => {
    expect(await counts({ perSource: true })).toEqual([
      ["p-central.ris", 10],
      ["p-library-mine.ris", 4],
    ]);
  });

  test("refuses a source that gave no records", async () => {
    await expect((await setUp()).papers({ source: "none" })).rejects.toMatchObject({ code: "no-such-records" });
  });
});
