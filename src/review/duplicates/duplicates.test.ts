import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { terminal } from "../../../test/support/cli.ts";
import { anyDescriptions } from "../../../test/support/descriptions.ts";
import { AGENT, madeUpRecords, writeJsonLines } from "../../../test/support/lumen.ts";
import { receivingProject } from "../../../test/support/receiving-project.ts";
import { findDuplicates } from "../../works/dedupe/find-duplicates.ts";

const PAPER = {
  id: "1",
  title: "Cherry juice for the prevention of gout flares in older adults",
  authors: ["Lee, A", "Roy, B"],
  year: 2019,
  venue: "Gout Research",
};
const RETITLED = { ...PAPER, title: PAPER.title.replace("older", "elderly") };
const PREPRINT = { ...PAPER, venue: "medRxiv" };

const groupsIn = async (call) =>
  (await call("listWorks", { merged: true, limit: 1000 })).items.map(({ records }) =>
    records.map(({ key }) => key).sort(),
  );

test("search by search, a project ends as if all had been deduplicated at once", async () => {
  const start = receivingProject();
  await fc.assert(
    fc.property(anyDescriptions, fc.array(fc.nat(3), { minLength: 14, maxLength: 14 }), async (records, turns) => {
      const { receive, call } = await start();
      // Each record first arrives in another's words, as when a source corrects it later.
      await receive(
        "s",
        records.slice(0, 3).map(({ id }, n) => ({ ...records.at(-1 - n), id })),
      );
      for (const turn of [0, 1, 2, 3])
        await receive(
          "s",
          records.filter((_, n) => turns[n] === turn),
        );
      const expected = findDuplicates(records.map((record) => ({ ...record, id: `s/${record.id}` })));
      expect(await groupsIn(call)).toEqual(expected.groups.map(({ ids }) => ids));
      const duplicates = expected.groups.reduce((sum, { ids }) => sum + ids.length - 1, 0);
      expect((await call("status")).papersFound).toEqual({
        identified: records.length,
        duplicates,
        unique: records.length - duplicates,
        perSource: records.length > 0 ? { s: records.length } : {},
      });
      const { items } = await call("listUncertainPairs", { limit: 1000 });
      expect(items.map(({ pair, reason }) => ({ pair, reason }))).toEqual(expected.uncertain);
    }),
    { numRuns: 25 },
  );
});

test("searches that overlap in time and in records count each record once", async () => {
  const { receive, call } = await receivingProject()();
  const records = madeUpRecords(40);
  await receive("b", records.slice(0, 10));
  const late = async (ticks, from) => {
    for (let tick = 0; tick < ticks; tick++) await call("status");
    await receive("a", records.slice(from, from + 12));
  };
  await Promise.all([0, 1, 2, 3, 4, 5, 6, 7].map((n) => late(n * 2, n * 4)));
  expect((await call("status")).papersFound).toEqual({
    identified: 50,
    duplicates: 10,
    unique: 40,
    perSource: { a: 40, b: 10 },
  });
});

test("more records than one batch holds all find their duplicates", async () => {
  const { receive, call } = await receivingProject()();
  await receive("a", madeUpRecords(2300));
  const receipt = await receive("b", madeUpRecords(2400));
  expect(receipt.delta).toBe("+100 papers (2,300 → 2,400)");
  expect(await call("summariseDuplicates")).toMatchObject({
    identified: 4700,
    duplicates: 2300,
    unique: 2400,
    sources: [
      { source: "a", records: 2300, alone: 0 },
      { source: "b", records: 2400, alone: 100 },
    ],
    shared: [{ sources: ["a", "b"], works: 2300 }],
  });
  expect(await call("listWorks", { onlyIn: "b", offset: 40, limit: 50 })).toMatchObject({ total: 100, nextOffset: 90 });
});

test("a split lasts through later searches and a rebuild, and can be undone", async () => {
  const { receive, call, rebuild } = await receivingProject()();
  await receive("a", [PAPER]);
  await receive("b", [PAPER]);
  expect((await call("getWork", { record: "b/1" })).reasons).toEqual(["Same title, authors, year and venue"]);

  const { papersFound } = await call("splitWork", { records: ["b/1"], reason: "Two editions" });
  expect(papersFound).toMatchObject({ identified: 2, duplicates: 0, unique: 2 });
  await rebuild();
  await receive("c", [PAPER]);
  expect((await groupsIn(call)).filter((keys) => keys.includes("a/1") && keys.includes("b/1"))).toEqual([]);

  await call("undo");
  expect(await groupsIn(call)).toEqual([["a/1", "b/1", "c/1"]]);
  await call("redo");
  expect((await call("summariseDuplicates")).unique).toBeGreaterThan(1);
});

test("an uncertain pair stays apart until the researcher decides, and the latest decision wins", async () => {
  const { receive, call } = await receivingProject()();
  await receive("a", [PAPER]);
  await receive("b", [RETITLED]);
  const [{ pair, records }] = (await call("listUncertainPairs")).items;
  expect(records.map(({ record }) => record)).toEqual([PAPER, RETITLED]);
  await expect(call("decidePair", { pair, same: true }, AGENT)).rejects.toMatchObject({ code: "researcher-only" });

  expect((await call("decidePair", { pair, same: false })).works).toHaveLength(2);
  expect((await call("listUncertainPairs")).total).toBe(0);
  await receive("c", [RETITLED]);
  const { works } = await call("decidePair", { pair: ["a/1", "c/1"], same: true });
  expect(works).toHaveLength(1);
  expect(works[0].reasons).toContain("Merged by the researcher");
  await call("undo");
  await call("undo");
  expect((await call("listUncertainPairs")).total).toBe(1);
});

test("a preprint is linked from both sides, and counted as a work", async () => {
  const { receive, call } = await receivingProject()();
  await receive("a", [PAPER]);
  expect((await receive("b", [PREPRINT])).new).toBe(1);
  const link = { pair: ["b/1", "a/1"], relation: "preprint" };
  expect((await call("listLinks")).items).toMatchObject([link]);
  for (const record of link.pair) expect((await call("getWork", { record })).links).toEqual([link]);
});

test.each([
  ["decidePair", { pair: ["a/1", "a/9"], same: true }, "unknown-record"],
  ["decidePair", { pair: ["a/1", "a/1"], same: false }, "same-record"],
  ["splitWork", { records: ["a/1"] }, "nothing-to-split"],
  ["splitWork", { records: ["a/1", "a/2"] }, "different-works"],
  ["listWorks", { onlyIn: "b" }, "unknown-source"],
])("%s refuses %j", async (name, input, code) => {
  const { receive, call } = await receivingProject()();
  await receive("a", [PAPER, { ...PREPRINT, id: "2" }]);
  await expect(call(name, input)).rejects.toMatchObject({ code });
});

test("lumen dedupe writes the unique works of several files, and shows what it left apart", async () => {
  const { lumen, folder } = terminal();
  const files = [writeJsonLines([PAPER]), writeJsonLines([PAPER, { ...RETITLED, id: "2" }])];
  const { code, stdout } = await lumen("dedupe", ...files, "--out", "unique.ris");
  expect(code).toBe(0);
  expect(stdout).toContain("3 identified − 1 duplicate = 2 unique");
  expect(stdout).toContain("≠ Title");
  const written = readFileSync(join(folder, "unique.ris"), "utf8");
  expect(written.match(/^ER/gm)).toHaveLength(2);
  expect(written).toContain("merged from records.jsonl (2)/1 and records.jsonl/1");
  expect((await lumen("dedupe", ...files, "--out", "unique")).code).toBe(2);
});

test("the box counts a decision whose process died before it grouped the records again", async () => {
  const { receive, call, open } = await receivingProject()();
  await receive("a", [PAPER]);
  await receive("b", [PAPER]);
  const pair = ["a/1", "b/1"];
  const put = (decision) => ({ put: { duplicates: { [JSON.stringify(pair)]: decision } } });
  const patch = put({ pair, same: false, order: 1 });
  await (await open()).append([{ type: "edited", summary: "Split", reason: "", patch, inverse: put(null) }]);
  expect((await call("status")).papersFound.unique).toBe(2);
});
