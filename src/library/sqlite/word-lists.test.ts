import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { anyQuery, anyRecords } from "../../../test/support/arbitraries.ts";
import { batchesOf, scratchLibraries } from "../../../test/support/libraries.ts";
import { scratchFolder } from "../../../test/support/scratch.ts";
import { compileQuery, Searchable } from "../../query/evaluate.ts";
import { term } from "../../query/tree.ts";

/** A library, and a way to put SQL to its file. */
function open() {
  const home = scratchFolder();
  const libraries = scratchLibraries({ home });
  const sql = (text) => {
    const database = new DatabaseSync(join(home, "libraries", "mine.sqlite"));
    const rows = database.prepare(text).all();
    database.close();
    return rows;
  };
  return {
    sql,
    add: (records, options) => libraries.add("mine", batchesOf(records), options),
    source: () => libraries.source("mine"),
  };
}

const titled = (count, title, prefix = title) => Array.from({ length: count }, (_, n) => ({ id: prefix + n, title }));
const countOf = async (library, text) => (await (await library.source()).count(term(text))).total;
const WORDS = "SELECT word, records, uses FROM words WHERE uses > 0";

test("through small and large imports, lists give the plain evaluator's hits, in the order that FTS5 alone gives", async () => {
  const [listed, unlisted] = [open(), open()];
  const held = new Map();
  const imports = [
    [0, 1200],
    [1170, 60],
    [1200, 80],
    [0, 15],
    [900, 600],
    [1490, 20],
  ];
  for (const [seed, [from, count]] of imports.entries()) {
    const [drawn] = await fc.sample(anyRecords({ minLength: count, maxLength: count }), { numRuns: 1, seed });
    const records = drawn.map((record, index) => ({ ...record, id: `r${from + index}` }));
    for (const record of records) held.set(record.id, new Searchable(record));
    await listed.add(records);
    await unlisted.add(records);
    unlisted.sql("DELETE FROM columns WHERE name = 'listed'");
    unlisted.sql("DROP TABLE word_lists");

    const [{ words, appended }] = listed.sql("SELECT count(*) AS words, total(part) AS appended FROM word_lists");
    expect(words).toBeGreaterThan(5);
    expect(appended > 0).toBe(count < 100);
    expect(listed.sql(WORDS)).toEqual(unlisted.sql(WORDS));
    const sources = [await listed.source(), await unlisted.source()];
    const agrees = fc.property(anyQuery(), async (query) => {
      const expected = [...held.values()].filter(compileQuery(query)).map(({ record }) => record.id);
      const [found, plain] = await Promise.all(
        sources.map(async (source) => (await source.sample(query, { size: 2000 })).records.map(({ id }) => id)),
      );
      expect(found.toSorted().join()).toBe(expected.sort().join());
      expect(found.join()).toBe(plain.join());
    });
    await fc.assert(agrees, { numRuns: 40, seed });
  }
});

test("a word gets its list when it becomes frequent, and loses the records that are replaced", async () => {
  const library = open();
  await library.add([...titled(3000, "other"), ...titled(150, "gout")]);
  await library.add(titled(100, "gout", "late"));
  expect(library.sql("SELECT part FROM word_lists WHERE word = 'gout' AND field = '*'")).toEqual([{ part: 0 }]);
  expect(await countOf(library, "gout")).toBe(250);
  await library.add(titled(150, "diet", "gout"));
  await library.add(titled(1, "gout"));
  expect([await countOf(library, "gout"), await countOf(library, "gou*")]).toEqual([101, 101]);
  expect((await (await library.source()).termCounts(["gout", "diet"])).counts).toEqual([101, 149]);
});

test("a word used more often than a list counts is found, in its own field only", async () => {
  const library = open();
  await library.add(Array.from({ length: 3000 }, (_, n) => ({ id: `r${n}`, title: n < 300 ? "gout" : undefined })));
  const often = "gout ".repeat(64);
  await library.add([
    ...titled(10, "gout"),
    { id: "title", title: often },
    { id: "abstract", abstract: often },
    { id: "keywords", keywords: [often] },
  ]);
  const source = await library.source();
  const idsIn = async (field) =>
    (await source.sample(term("gout", [field]), { size: 1000 })).records.map(({ id }) => id);
  expect([await idsIn("abstract"), await idsIn("keywords")]).toEqual([["abstract"], ["keywords"]]);
  const inTitle = await idsIn("title");
  expect(inTitle).toHaveLength(311);
  expect(inTitle).toEqual(expect.arrayContaining(["r299", "gout0", "gout9", "title"]));
});

test("lists that do not account for every row are not used, and the next import writes them anew", async () => {
  const library = open();
  await library.add(titled(1000, "gout"));
  await library.add(titled(5, "gout", "late"));
  // As a version without lists leaves the file.
  library.sql("DELETE FROM word_lists WHERE part > 0");
  library.sql("UPDATE columns SET numbers = x'e9030000' WHERE name = 'listed'");
  expect(await countOf(library, "gout")).toBe(1005);
  await library.add([]);
  expect(library.sql("SELECT length(list) / 2 AS entries FROM word_lists WHERE field = '*'")).toEqual([
    { entries: 1006 },
  ]);
  expect(await countOf(library, "gout")).toBe(1005);
});

test("a cancellation while the lists are written leaves the library as it was", async () => {
  const library = open();
  await library.add(titled(300, "gout"));
  const controller = new AbortController();
  const reason = new SyntaxError("Stopped.");
  // One turn of the event loop follows the last batch, and one each list.
  const onProgress = () => setImmediate(() => setImmediate(() => controller.abort(reason)));
  await expect(library.add(titled(300, "gout diet"), { signal: controller.signal, onProgress })).rejects.toBe(reason);
  expect([await countOf(library, "gout"), await countOf(library, "diet")]).toEqual([300, 0]);
});

test("a record too long for a narrow column keeps its length, and ranks below a short one", async () => {
  const library = open();
  await library.add([
    { id: "long", title: "gout", abstract: "x".repeat(2 ** 16 - 4) },
    { id: "short", title: "gout", abstract: "x x" },
  ]);
  expect((await (await library.source()).sample(term("gout"), { size: 2 })).records.map(({ id }) => id)).toEqual([
    "short",
    "long",
  ]);
});

test("counting among the hits of a search agrees with the plain evaluator", async () => {
  const library = open();
  const [records] = await fc.sample(anyRecords({ minLength: 500, maxLength: 500 }), { numRuns: 1 });
  await library.add(records);
  const source = await library.source();
  const all = records.map((record) => new Searchable(record));
  const agrees = fc.property(anyQuery(), fc.array(anyQuery(), { maxLength: 4 }), async (query, others) => {
    const hits = all.filter(compileQuery(query));
    expect(await source.countAmong(query, others)).toEqual(
      others.map((other) => hits.filter(compileQuery(other)).length),
    );
  });
  await fc.assert(agrees);
});
