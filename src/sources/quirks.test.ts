import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { collect, connectedSource, goutRecords } from "../../test/support/stand-ins/start.ts";
import { inEnglish } from "../base/phrase.ts";
import { parseQuery } from "../query/read.ts";
import { cutSlice } from "./date-slices.ts";

// The replies written here are made up, from each service's documentation.
const GOUT = parseQuery("title:gout");
const onOneDay = (count) => Array.from({ length: count }, () => ({ title: "Gout", date: "2020-05-05" }));

test("the parts of a slice cover it exactly, and each is smaller", async () => {
  const numbers = [
    fc.integer({ min: -400_000, max: 400_000 }),
    fc.integer({ min: 1, max: 700_000 }),
    fc.integer({ min: 101, max: 1e7 }),
  ];
  await fc.assert(
    fc.property(...numbers, (from, length, hits) => {
      const parts = cutSlice([from, from + length], hits, 100);
      expect(parts.length).toBeGreaterThan(1);
      expect(parts.map(([, to]) => to)).toEqual([from + length, ...parts.slice(0, -1).map(([start]) => start - 1)]);
      expect(parts.at(-1)[0]).toBe(from);
      expect(parts.every(([start, end]) => start <= end)).toBe(true);
    }),
  );
});

describe.each(["pubmed", "arxiv"])("past the cap of %s", (id) => {
  test("slices by date to get every record, from any cursor", async () => {
    const { source } = await connectedSource(id, { records: goutRecords(10_400) });
    const { pages, records, last } = await collect(source.retrieve(GOUT));
    expect([records.length, last.total, last.shortfall]).toEqual([10_400, 10_400, undefined]);
    const rest = await collect(source.retrieve(GOUT, { cursor: pages.at(-3).cursor }));
    expect(rest.records).toEqual(pages.slice(-2).flatMap((page) => page.records));
  });

  test("one day over the cap is a shortfall with its reason", async () => {
    const { source } = await connectedSource(id, { records: onOneDay(10_001) });
    const { last } = await collect(source.retrieve(GOUT));
    expect(last.shortfall).toMatch(/reported 10,001 hits but sent (9,999|10,000)\. .* on 2020-05-05/);
  });
});

describe("PubMed", () => {
  const dropping = (term) => ({
    body: { esearchresult: { count: "40", querytranslation: "gout", errorlist: { phrasesnotfound: [term] } } },
  });

  test.each([
    ["gout AND zzyzx", true],
    ["(gout AND zzyzx) OR diet", true],
    ["gout AND (zzyzx OR diet)", false],
    ["gout NOT zzyzx", false],
  ])("dropping zzyzx from %s is passed on, and changes the meaning: %s", async (query, changes) => {
    const { source, standIn } = await connectedSource("pubmed", { records: [] });
    standIn.fail(dropping("zzyzx[tiab]"));
    const answer = await source.count(parseQuery(query));
    expect(inEnglish(answer)).toMatchObject({ reading: "gout", warnings: [expect.stringContaining("zzyzx")] });
    expect(answer.shortfall !== undefined).toBe(changes);
  });

  test("a batch that comes back short is completed", async () => {
    const { source, standIn } = await connectedSource("pubmed", { records: goutRecords(5) });
    standIn.fail("short-page", { after: 1, times: 1 });
    expect((await collect(source.retrieve(GOUT))).records).toHaveLength(5);
  });

  test.each([12_000, 60_000])("a random sample of %i hits is not just of the first 9,999", async (count) => {
    const { source } = await connectedSource("pubmed", { records: goutRecords(count) });
    const { total, records } = await source.randomSample(GOUT, { size: 400, seed: 3 });
    const inSecondHalf = records.filter(({ id }) => id - 1_000_000 > count / 2).length;
    expect([total, records.length]).toEqual([count, 400]);
    expect(Math.abs(inSecondHalf - 200)).toBeLessThan(30);
  });
});

describe("OpenAlex", () => {
  const open = () => connectedSource("openalex", { records: goutRecords(6) });

  test("a search that timed out has no total, and is not cached", async () => {
    const { source, standIn } = await open();
    standIn.fail("timed-out");
    const partial = { total: null, shortfall: expect.stringContaining("timed out") };
    expect(inEnglish(await source.count(GOUT))).toMatchObject(partial);
    expect((await collect(source.retrieve(GOUT))).last).toMatchObject(partial);
    await expect(source.lookUp([{ scheme: "pmid", value: "1" }])).rejects.toThrow("timed out");
    standIn.recover();
    expect((await source.count(GOUT)).total).toBe(6);
  });

  test.each([
    [{ message: "Too fast", retryAfter: 0 }, "rate-limited"],
    [{ message: "Insufficient budget. Upgrade your plan.", retryAfter: 30_000 }, "budget-spent"],
    [{ message: "Insufficient budget" }, "budget-spent"],
    [{ message: "This filter needs a paid plan" }, "query-refused"],
  ])("429 with %j is %s", async (body, failure) => {
    const { source, standIn } = await open();
    standIn.fail({ status: 429, body });
    await expect(source.count(GOUT)).rejects.toMatchObject({ failure });
  });

  test("facets are of the whole result, and a sample survives their failure", async () => {
    const { source, standIn } = await open();
    const { facets } = await source.sample(GOUT, { size: 1, facets: true });
    expect([facets.years, facets.venues[0]]).toEqual([{ 2018: 6 }, { name: "Journal 0", count: 2 }]);
    standIn.fail(500, { after: 1 });
    const hits = await source.sample(GOUT, { size: 1, facets: true, fresh: true });
    expect(inEnglish(hits)).toMatchObject({
      total: 6,
      facets: undefined,
      warnings: [expect.stringContaining("missing")],
    });
  });
});

test.each([
  ["arxiv", 2100],
  ["clinicaltrials", 1100],
])("an empty page of %s is not the end, unless it stays empty", async (id, count) => {
  const { source, standIn } = await connectedSource(id, { records: goutRecords(count) });
  standIn.fail("empty-page", { after: 1, times: 2 });
  expect((await collect(source.retrieve(GOUT))).records).toHaveLength(count);
  standIn.fail("empty-page", { after: 1 });
  expect((await collect(source.retrieve(GOUT))).last.shortfall).toMatch(/but sent [12],000/);
});

test("a reference list that Semantic Scholar withholds is not an empty one", async () => {
  const { source, standIn } = await connectedSource("semanticscholar", { records: [] });
  standIn.fail({ body: { offset: 0, data: null } });
  const { last } = await collect(source.citations([{ id: "a1", doi: "10.1000/a" }], "backward"));
  expect(last.shortfall).toBe("The publisher withholds the references of 10.1000/a.");
});

test("Crossref restricted to ACM gives a labelled sample and no total", async () => {
  const records = [
    ...goutRecords(3),
    { title: "Gout apps", doi: "10.1145/1" },
    { title: "Diet apps", doi: "10.1145/2" },
  ];
  const { source } = await connectedSource("crossref", { records });
  expect(inEnglish(await source.sample(parseQuery("gout AND app* AND site:acm.org"), { size: 5 }))).toMatchObject({
    total: null,
    records: [{ doi: "10.1145/1" }],
    warnings: [expect.stringContaining("1 of Crossref's 2 best matches")],
  });
});

describe("GDELT", () => {
  test("limits by site, and mends its broken JSON", async () => {
    const records = [
      { title: "Gout", url: "https://www.bbc.co.uk/a" },
      { title: "Gout", url: "https://other.example/b" },
    ];
    const { source, standIn } = await connectedSource("gdelt", { records });
    expect((await source.sample(parseQuery("gout AND site:bbc.co.uk"), { size: 5 })).records).toHaveLength(1);
    standIn.fail({ body: '{"articles":[{"url":"https://a.example/","title":"Gout \\x is\tback , they say"}]}' });
    expect((await source.sample(GOUT, { size: 5 })).records[0].title).toBe("Gout x is back, they say");
  });

  test("an hour with more than 250 articles is a shortfall", async () => {
    const { source } = await connectedSource("gdelt", { records: onOneDay(300) });
    const { last } = await collect(source.retrieve(parseQuery("gout AND date:2020-05-05")));
    expect(last.shortfall).toMatch(/reported 300 hits but sent 250\. GDELT gives 250 articles at most/);
  });
});
