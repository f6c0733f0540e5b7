import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inEnglish } from "../../src/base/phrase.ts";
import { matchingRecords } from "../../src/query/evaluate.ts";
import { allOf, anyOf, term } from "../../src/query/tree.ts";
import { anyNear, anyQuery, anyRecords } from "./arbitraries.ts";
import { batchesOf, scratchLibraries } from "./libraries.ts";

const PAPERS = [
  {
    id: "a",
    title: "Sleep in nurses",
    abstract: "Shift work and gout.",
    year: 2019,
    venue: "Rest",
    references: ["b", "x"],
  },
  { id: "b", title: "Gout and diet", abstract: "Gout follows diet.", year: 2020, venue: "Joints", doi: "10.5555/b" },
  { id: "B", title: "Randomised trials", abstract: "A trial of sleeping pills.", year: 2020, venue: "Rest", pmid: "7" },
  { id: "c 1", title: "大学生手机成瘾", abstract: "手机，成瘾与睡眠。", references: ["b", "B"], arxivId: "2101.00001" },
];
const EVERYTHING = term("*");

const idsOf = ({ records }) => records.map(({ id }) => id);
const near = (left, right, distance, ordered = false) => ({ kind: "near", left, right, distance, ordered });
const numbered = (count) =>
  Array.from({ length: count }, (_, n) => ({ id: `n${n}`, title: `paper word${n} ${"long ".repeat(n % 7)}`.trim() }));

async function pagesOf(iterable) {
  const pages = [];
  for await (const page of iterable) pages.push(page);
  return pages;
}
const everyId = async (source, query) => (await pagesOf(source.retrieve(query))).flatMap(idsOf).sort();

/** What every engine must do. `rounds` is how many random libraries are tried. */
export function libraryContract({ engine, settings = () => ({}), rounds }) {
  async function open(records = PAPERS) {
    const libraries = scratchLibraries({ settings: settings() });
    const added = await libraries.add("mine", batchesOf(records), { engine });
    return { libraries, added, source: await libraries.source("mine") };
  }

  describe("searching", () => {
    test("finds exactly what the plain evaluator finds, also after records are added and replaced", async () => {
      const generations = await fc.sample(
        fc.tuple(
          anyRecords({ minLength: 40, maxLength: 60 }),
          anyRecords({ maxLength: 70 }),
          anyRecords({ maxLength: 4 }),
        ),
        { numRuns: rounds },
      );
      let telling = 0;
      for (const [first, ...later] of generations) {
        const { libraries, source } = await open(first);
        for (const records of later) await libraries.add("mine", batchesOf(records));
        const records = later.reduce((held, added) => [...added, ...held.slice(added.length)], first);
        const agrees = fc.property(fc.oneof(anyQuery(), anyNear()), async (query) => {
          const expected = matchingRecords(query, records).map(({ id }) => id);
          const hits = await source.sample(query, { size: 100 });
          expect({ total: hits.total, ids: idsOf(hits).sort() }).toEqual({
            total: expected.length,
            ids: expected.sort(),
          });
          if (expected.length > 0 && expected.length < records.length) telling++;
        });
        await fc.assert(agrees, { numRuns: 200, seed: fc.readConfigureGlobal().seed + telling });
      }
      expect(telling).toBeGreaterThan(rounds * 80);
    });

    test("proximity is exact where its operands repeat and overlap", async () => {
      // Every title of one to seven words, each "a" or "b".
      const records = Array.from({ length: 254 }, (_, n) => ({
        id: `r${n}`,
        title: [...(n + 2).toString(2).slice(1)].map((bit) => "ab"[bit]).join(" "),
      }));
      const { source } = await open(records);
      const phrases = ["a", "?", "a a", "a b", "a b a", "a* a*", "a* a* b", "a ? a"].map((text) => term(text));
      const operands = [...phrases, anyOf([term("b"), term("a b a")])];
      const pairs = operands.flatMap((left) => operands.map((right) => [left, right]));
      for (const query of [...phrases, ...pairs.flatMap((pair) => [near(...pair, 0, true), near(...pair, 1)])]) {
        expect([query, (await source.count(query)).total]).toEqual([query, matchingRecords(query, records).length]);
      }
    });

    test("takes Boolean nesting far deeper than FTS5 does, and a line of 2,000 words", async () => {
      const { source } = await open();
      let query = term("gout");
      for (let depth = 0; depth < 60; depth++) query = allOf([anyOf([query, term(`absent${depth}`)]), term("and")]);
      expect(await everyId(source, query)).toEqual(["a", "b"]);
      const words = Array.from({ length: 2000 }, (_, n) => term(`absent${n}`));
      expect(await everyId(source, anyOf([...words, term("pills")]))).toEqual(["B"]);
    });

    test("no phrase or proximity spans two keywords or two fields", async () => {
      const { source } = await open([
        { id: "apart", title: "heart", abstract: "failure", keywords: ["heart", "failure"] },
        { id: "together", keywords: ["heart failure"] },
      ]);
      for (const query of [
        term("heart failure"),
        term("he?rt failure"),
        near(term("heart"), term("failure"), 50_000),
      ]) {
        expect(await everyId(source, query)).toEqual(["together"]);
      }
    });

    test("a wildcard in a phrase may stand for thousands of words", async () => {
      const { source } = await open(numbered(2100));
      expect((await source.count(term("word* long"))).total).toBe(1800);
      expect((await source.count(near(term("paper"), term("w?rd1*"), 0))).total).toBe(1111);
    });

    test("the words of query languages are only words", async () => {
      const { source } = await open([{ id: '"q" OR *', title: 'NEAR "not" {title}: a\u0000b § c' }]);
      for (const text of ["NEAR", 'near "NOT', "{title}:", "a b c"]) {
        expect((await source.count(term(text))).total).toBe(1);
      }
      expect((await source.count(term("—"))).total).toBe(0);
      expect(await source.lookUp([{ scheme: "id", value: '"q" OR *' }])).toMatchObject([{ id: '"q" OR *' }]);
    });

    test("a sample has whole records, best first, and facets of every hit", async () => {
      const { source } = await open();
      expect(await source.sample(term("gout"), { size: 5 })).toMatchObject({
        total: 2,
        records: [PAPERS[1], PAPERS[0]],
      });
      const { total, records, facets } = await source.sample(EVERYTHING, { size: 1, facets: true });
      expect([total, records.length]).toEqual([4, 1]);
      expect(facets).toEqual({
        years: { 2019: 1, 2020: 2 },
        venues: [
          { name: "Rest", count: 2 },
          { name: "Joints", count: 1 },
        ],
      });
    });

    test("retrieval pages to the end in the order of the sample, and goes on from any cursor", async () => {
      const { source } = await open(numbered(3000));
      const query = anyOf([term("paper"), term("long")]);
      const pages = await pagesOf(source.retrieve(query));
      expect(pages.map(({ total, cursor }) => [total, cursor === null])).toEqual([
        [3000, false],
        [3000, false],
        [3000, true],
      ]);
      expect(new Set(pages.flatMap(idsOf)).size).toBe(3000);
      expect(idsOf(pages[0]).slice(0, 20)).toEqual(idsOf(await source.sample(query, { size: 20 })));
      const resumed = await pagesOf(source.retrieve(query, { cursor: pages[0].cursor }));
      expect(resumed.flatMap(idsOf)).toEqual(pages.slice(1).flatMap(idsOf));
      expect(await pagesOf(source.retrieve(term("absent")))).toMatchObject([{ total: 0, records: [], cursor: null }]);
      await expect(pagesOf(source.retrieve(query, { cursor: "42" }))).rejects.toMatchObject({
        failure: "query-refused",
      });
    });

    test("a cursor from before a change starts again and says so, rather than skip records", async () => {
      const { libraries, source } = await open(numbered(1200));
      const [{ cursor }] = await pagesOf(source.retrieve(term("paper")));
      await libraries.add("mine", batchesOf([{ id: "late", title: "paper paper" }]));
      const pages = await pagesOf(source.retrieve(term("paper"), { cursor }));
      expect(inEnglish(pages[0].warnings)).toEqual([expect.stringContaining("changed")]);
      expect(new Set(pages.flatMap(idsOf)).size).toBe(1201);
    });

    test("a random sample depends on its seed alone, and favours no part of the library", async () => {
      const { source } = await open(numbered(1000));
      const draw = async (seed, size = 300) => idsOf(await source.randomSample(term("paper"), { size, seed }));
      const ids = await draw(1);
      expect(await draw(1)).toEqual(ids);
      expect((await draw(2)).filter((id) => ids.includes(id)).length).toBeLessThan(130);
      expect(Math.abs(ids.filter((id) => Number(id.slice(1)) < 500).length - 150)).toBeLessThan(35);
      const whole = await draw(1, 50_000);
      expect([new Set(whole).size, whole.slice(0, 300)]).toEqual([1000, ids]);
    });

    test("ranking takes any word in any form, weighs repeated words and keeps to limits", async () => {
      const { source } = await open();
      const rank = async (text, limits) => idsOf(await source.rank(text, { size: 5, limits }));
      expect(await rank("Does a nurse sleep?")).toEqual(["a", "B"]);
      expect((await rank("diet trial trial trial"))[0]).toBe("B");
      expect((await rank("diet diet diet trial"))[0]).toBe("b");
      expect(await rank("sleep", { kind: "date", basis: "published", from: "2020" })).toEqual(["B"]);
      expect(await rank("手机依赖的影响")).toEqual(["c 1"]);
      expect(await rank("of the")).toEqual([]);
      expect(await source.termCounts(["sleep", "absent", "手机"])).toEqual({ records: 4, counts: [2, 0, 1] });
    });

    test("papers are looked up by any identifier, and tested against a query", async () => {
      const { source } = await open();
      const ids = [
        ["doi", "10.5555/b"],
        ["pmid", "7"],
        ["arxiv", "2101.00001"],
        ["id", "B"],
        ["id", "x"],
      ];
      const found = await source.lookUp(ids.map(([scheme, value]) => ({ scheme, value })));
      expect(found).toEqual([PAPERS[1], PAPERS[2], PAPERS[3], PAPERS[2], null]);
      expect(await source.matching(term("gout"), PAPERS.slice(1))).toEqual(["b"]);
      expect(await source.lookUp([])).toEqual([]);
    });

    test("citations are followed both ways", async () => {
      const { source } = await open();
      const cited = async (seed, direction) =>
        (await pagesOf(source.citations([seed], direction))).flatMap(idsOf).sort();
      expect(await cited(PAPERS[0], "backward")).toEqual(["b"]);
      expect(await cited(PAPERS[1], "forward")).toEqual(["a", "c 1"]);
      expect(await cited(PAPERS[1], "backward")).toEqual([]);
    });
  });

  describe("importing", () => {
    test("adds, replaces by id and reports progress, and a source that is open sees the change", async () => {
      const { libraries, added, source } = await open();
      expect(added).toEqual({ name: "mine", records: 4, added: 4, replaced: 0, renamed: 0 });
      expect(await everyId(source, term("gout"))).toEqual(["a", "b"]);
      const progress = [];
      const batches = batchesOf([{ id: "a", title: "Naps" }, PAPERS[2]], [{ id: "d", title: "Gout" }]);
      const counts = await libraries.add("mine", batches, { onProgress: (done) => progress.push(done) });
      expect(counts).toMatchObject({ records: 5, added: 1, replaced: 2 });
      expect(progress).toEqual([2, 3]);
      expect(await everyId(source, term("gout"))).toEqual(["b", "d"]);
      expect(await libraries.list()).toEqual([{ name: "mine", records: 5, engine }]);
    });

    test("keeps different records that share an id, the same way each time", async () => {
      const [first, second] = [
        { id: "1", title: "First" },
        { id: "1", title: "Second" },
      ];
      const records = [first, second, second, { title: "First", id: "1" }];
      const { libraries, added, source } = await open(records);
      expect(added).toMatchObject({ records: 2, added: 2, replaced: 0, renamed: 1 });
      expect(await libraries.add("mine", batchesOf(records))).toMatchObject({
        records: 2,
        added: 0,
        replaced: 2,
        renamed: 1,
      });
      expect(await everyId(source, term("first"))).toEqual(["1"]);
      expect(await everyId(source, term("second"))).toEqual([expect.stringMatching(/^1~\w{8}$/)]);
    });

    test.each(["an error", "a cancellation"])("%s leaves a library as it was, and a new one absent", async (way) => {
      const { libraries, source } = await open();
      const reason = new SyntaxError("Bad line.");
      for (const name of ["mine", "new"]) {
        const controller = new AbortController();
        async function* failing() {
          yield [{ id: "a", title: "Changed" }, ...numbered(5)];
          if (way === "an error") throw reason;
          controller.abort(reason);
        }
        await expect(libraries.add(name, failing(), { engine, signal: controller.signal })).rejects.toBe(reason);
      }
      expect(await libraries.list()).toEqual([{ name: "mine", records: 4, engine }]);
      expect(await everyId(source, anyOf([term("nurses"), term("paper")]))).toEqual(["a"]);
    });

    test("during an import, searches see the library as it was and another import waits its turn", async () => {
      const { libraries, source } = await open();
      let second: Promise<unknown> | undefined;
      async function* slow() {
        yield numbered(10);
        second = libraries.add("mine", batchesOf([{ id: "z", title: "Last" }]));
        yield [];
        expect((await source.count(EVERYTHING)).total).toBe(4);
      }
      expect(await libraries.add("mine", slow())).toMatchObject({ records: 14 });
      expect(await second).toMatchObject({ records: 15 });
    });

    test("refuses a record past the limit of size", async () => {
      await expect(open([{ id: "big", abstract: "x ".repeat(2_000_001) }])).rejects.toMatchObject({
        kind: "too-large",
      });
    });

    test("a removed library fails its searches, and its name can be used again", async () => {
      const { libraries, source } = await open();
      await libraries.add("other", batchesOf([]), { engine });
      await source.count(term("gout"));
      await libraries.remove("mine");
      await expect(source.count(term("gout"))).rejects.toMatchObject({ name: "SourceError", failure: "unavailable" });
      for (const use of [libraries.source, libraries.remove]) {
        await expect(use("mine")).rejects.toMatchObject({
          kind: "not-found",
          message: expect.stringContaining('"other"'),
        });
      }
      await libraries.add("mine", batchesOf([{ id: "z", title: "Gout" }]), { engine });
      expect(await everyId(source, term("gout"))).toEqual(["z"]);
      expect(await everyId(await libraries.source("other"), EVERYTHING)).toEqual([]);
    });
  });
}
