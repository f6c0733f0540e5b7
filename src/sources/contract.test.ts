import { describe, expect, test } from "vitest";
import { collect, connectedSource, goutRecords } from "../../test/support/stand-ins/start.ts";
import { matchingRecords } from "../query/evaluate.ts";
import { parseQuery } from "../query/read.ts";
import { REMOTE_SOURCE_IDS } from "./ids.ts";

const FEW = goutRecords(12);
const GOUT = parseQuery("gout AND year:2018..2024");
const titles = (records) => records.map(({ title }) => title).sort();
/** Enough for three pages. */
const MANY = { pubmed: 1100, openalex: 250, arxiv: 4100, gdelt: 600 };
const UNREADABLE = {
  html: "malformed-reply",
  cut: "unavailable",
  500: "unavailable",
  429: "rate-limited",
  401: "key-refused",
};

describe.each(REMOTE_SOURCE_IDS)("%s", (id) => {
  const open = (options = {}) => connectedSource(id, { records: FEW, ...options });
  const totalOf = (hits) => (id === "crossref" ? null : hits);

  test("finds what the query means", async () => {
    const { source } = await open();
    const query = parseQuery('(gout AND (diet OR "no such phrase") AND date:2018-01-02..2018-01-10) NOT all:6');
    const expected = titles(matchingRecords(query, FEW));
    expect(expected).toHaveLength(2);
    const hits = await source.sample(query, { size: 50 });
    expect(hits).toMatchObject({ total: totalOf(2), requests: expect.any(Number) });
    expect(hits.shortfall).toBeUndefined();
    expect(titles(hits.records)).toEqual(expected);
    expect(titles((await collect(source.retrieve(query))).records)).toEqual(expected);
    expect((await source.count(query)).total).toBe(totalOf(2));
    expect(new URL(source.render(query).link).protocol).toBe("https:");
  });

  test("a sample is cut to its size and keeps the whole total", async () => {
    const { source } = await open();
    const { total, records } = await source.sample(GOUT, { size: 5 });
    expect([total, records.length]).toEqual([totalOf(12), 5]);
  });

  test("no hits is an empty answer with no shortfall", async () => {
    const { source } = await open();
    const query = parseQuery("zebrafish");
    expect(await source.sample(query, { size: 5 })).toMatchObject({ total: totalOf(0), records: [] });
    const { last, records } = await collect(source.retrieve(query));
    expect([records, last.total, last.cursor, last.shortfall]).toEqual([[], totalOf(0), null, undefined]);
  });

  test("ranks a question whose words are not all in any record, within its limits", async () => {
    const { source } = await open();
    const limits = parseQuery("date:2018-01-01..2018-01-04");
    const { records, total } = await source.rank("Does diet help zebrafish?", { size: 5, limits });
    expect([titles(records), total]).toEqual([["Gout and diet, study 0", "Gout and diet, study 3"], null]);
  });

  test("ranks a question in Chinese", async () => {
    const { source } = await open({ records: [...FEW, { title: "饮食与睡眠的研究", year: 2020 }] });
    expect(titles((await source.rank("饮食会影响睡眠吗？", { size: 5 })).records)).toEqual(["饮食与睡眠的研究"]);
  });

  test.each(Object.entries(UNREADABLE))("%s is the failure %s, never a zero", async (fault, failure) => {
    const { source, standIn } = await open();
    standIn.fail(fault);
    await expect(source.sample(GOUT, { size: 5 })).rejects.toMatchObject({ name: "SourceError", failure });
    expect(standIn.requests.length).toBe(failure === "key-refused" ? 1 : 3);
    await expect(collect(source.retrieve(GOUT))).rejects.toMatchObject({ failure });
  });

  test.each(["error-with-200", { body: "" }])("%j is a failure, and is not cached", async (fault) => {
    const { source, standIn } = await open();
    standIn.fail(fault);
    await expect(source.sample(GOUT, { size: 5 })).rejects.toMatchObject({ name: "SourceError" });
    standIn.recover();
    expect((await source.sample(GOUT, { size: 5 })).records).toHaveLength(5);
  });

  test("a hang ends in a failure", async () => {
    const { source, standIn } = await open({ tuning: { timeoutMs: 50 } });
    standIn.fail("hang");
    await expect(source.sample(GOUT, { size: 5 })).rejects.toThrow(/is unavailable: no reply came/);
  });

  test.each([429, 500, "cut"])("recovers from a passing %s", async (fault) => {
    const { source, standIn } = await open();
    standIn.fail(fault, { times: 2 });
    const hits = await source.sample(GOUT, { size: 5 });
    expect([hits.records.length, hits.requests]).toEqual([5, standIn.requests.length]);
  });

  test("a repeated test comes from the cache and says so, but a retrieval never does", async () => {
    const { source, standIn } = await open();
    const first = await source.sample(GOUT, { size: 5 });
    const sent = standIn.requests.length;
    expect(first.cachedAt).toBeUndefined();
    expect(await source.sample(GOUT, { size: 5 })).toEqual({ ...first, requests: 0, cachedAt: expect.any(String) });
    expect(standIn.requests.length).toBe(sent);
    await collect(source.retrieve(GOUT));
    expect((await collect(source.retrieve(GOUT))).pages[0].requests).toBeGreaterThan(0);
  });

  test("sends nothing when nothing searchable is left", async () => {
    const { source, standIn } = await open();
    const query = { kind: "limit", name: "platform", value: "ovid:limit to abstracts" };
    expect(source.render(query)).toMatchObject({ text: null });
    await expect(source.sample(query, { size: 5 })).rejects.toMatchObject({ failure: "query-refused" });
    expect(standIn.requests).toEqual([]);
  });

  test("never shows its key, even when the service echoes it", async () => {
    const key = "s3cret/key+value";
    const { source, standIn } = await open({ settings: { [`${id}Key`]: key } });
    const seen = [source.render(GOUT), await source.sample(GOUT, { size: 2 })];
    const echo = `bad ${key} ${encodeURIComponent(key)}`;
    standIn.fail({ status: 400, body: { error: echo, message: [{ message: echo }], summary: `<summary>${echo}<` } });
    const error = await source.sample(GOUT, { size: 3, fresh: true }).catch((caught) => caught);
    expect(JSON.stringify([seen, error, error.stack, standIn.requests.map(({ url }) => url)])).not.toContain("s3cret");
  });

  // Crossref gives one ranked page.
  describe.skipIf(id === "crossref")("paging", () => {
    const records = goutRecords(MANY[id] ?? 2100);

    test("runs to the end in about the requests that it quoted", async () => {
      const { source, standIn } = await open({ records });
      const found = await collect(source.retrieve(GOUT));
      expect(titles(found.records)).toEqual(titles(records));
      expect(found.last).toMatchObject({ total: records.length, cursor: null, shortfall: undefined });
      expect(Math.abs(standIn.requests.length - source.cost(records.length).requests)).toBeLessThanOrEqual(1);
    });

    test("resumes after an outage without fetching a finished page again", async () => {
      const { source, standIn } = await open({ records });
      standIn.fail(500, { after: 2 });
      const pages = [];
      const run = async () => {
        for await (const page of source.retrieve(GOUT)) pages.push(page);
      };
      await expect(run()).rejects.toMatchObject({ failure: "unavailable" });
      standIn.recover();
      const rest = await collect(source.retrieve(GOUT, { cursor: pages.at(-1).cursor }));
      expect(titles([...pages.flatMap((page) => page.records), ...rest.records])).toEqual(titles(records));
      expect(rest.last).toMatchObject({ total: records.length, shortfall: undefined });
    });

    test("a repeated page ends the search with a shortfall", async () => {
      const { source, standIn } = await open({ records });
      standIn.fail("repeated-cursor", { after: 1 });
      const found = await collect(source.retrieve(GOUT));
      expect(found.last.shortfall).toMatch(/reported [\d,]+ hits but sent/);
      expect(new Set(titles(found.records)).size).toBe(found.records.length);
    });

    test("short pages do not end the search, and the loss is reported", async () => {
      const { source, standIn } = await open({ records });
      standIn.fail("short-page");
      const found = await collect(source.retrieve(GOUT));
      expect(found.records.length).toBeGreaterThan(records.length - 8);
      expect(found.last.shortfall).toMatch(/reported [\d,]+ hits but sent/);
    });
  });
});

describe("optional abilities", () => {
  test.each(["pubmed", "europepmc", "openalex", "semanticscholar", "crossref"])(
    "%s looks up DOIs in batches",
    async (id) => {
      const records = goutRecords(120);
      const { source, standIn } = await connectedSource(id, { records });
      const dois = [...records.toReversed().map(({ doi }) => doi), "10.1000/unknown"];
      const found = await source.lookUp([
        ...dois.map((value) => ({ scheme: "doi", value })),
        { scheme: "id", value: "r1" },
      ]);
      expect(found.map((record) => record?.doi ?? record)).toEqual([...dois.slice(0, -1), null, undefined]);
      expect(standIn.requests.length).toBeLessThan(8);
    },
  );

  test.each([
    ["pubmed", "pmid", "1000002", "999"],
    ["europepmc", "pmid", "1000002", "999"],
    ["openalex", "pmid", "1000002", "999"],
    ["semanticscholar", "pmid", "1000002", "999"],
    ["arxiv", "arxiv", "0010.00002", "2101.00001"],
    ["clinicaltrials", "id", "nct01000002", "NCT00000001"],
  ])("%s looks up by %s", async (id, scheme, known, unknown) => {
    const { source } = await connectedSource(id, { records: FEW });
    const found = await source.lookUp([unknown, known].map((value) => ({ scheme, value })));
    expect(found).toMatchObject([null, { title: FEW[1].title }]);
  });

  test.each(["pubmed", "europepmc", "openalex", "arxiv", "clinicaltrials"])(
    "%s says which records a query finds",
    async (id) => {
      const { source } = await connectedSource(id, { records: FEW });
      const { records } = await source.sample(GOUT, { size: 5 });
      const found = await source.matching(parseQuery("diet OR zebrafish"), records);
      expect(found).toEqual([records[0].id, records[3].id]);
    },
  );

  test.each(["europepmc", "openalex", "semanticscholar"])("%s follows citations both ways, and resumes", async (id) => {
    const records = goutRecords(1200).map((record, at) => ({
      ...record,
      abstract: "Text.",
      references: at < 2 ? ["1000005"] : ["1000001"],
    }));
    const { source } = await connectedSource(id, { records });
    const seeds = await source.lookUp(["1000001", "1000002"].map((value) => ({ scheme: "pmid", value })));
    const backward = await collect(source.citations(seeds, "backward"));
    expect(backward.records[0]).toMatchObject({ title: records[4].title, abstract: "Text." });
    const forward = await collect(source.citations(seeds, "forward"));
    expect([forward.records.length, forward.last.cursor, forward.last.shortfall]).toEqual([1198, null, undefined]);
    const rest = await collect(source.citations(seeds, "forward", { cursor: forward.pages[0].cursor }));
    expect([...forward.pages[0].records, ...rest.records]).toEqual(forward.records);
  });

  test.each(["pubmed", "openalex"])("%s draws a random sample that its seed repeats", async (id) => {
    const { source } = await connectedSource(id, { records: goutRecords(900) });
    const draw = (seed) => source.randomSample(GOUT, { size: 150, seed, fresh: true });
    const [first, again, other] = [await draw(1), await draw(1), await draw(2)];
    expect([first.total, new Set(titles(first.records)).size]).toEqual([900, 150]);
    expect(again.records).toEqual(first.records);
    expect(titles(other.records)).not.toEqual(titles(first.records));
  });
});
