import * as fc from "fast-check";
import Papa from "papaparse";
import { expect, test, vi } from "vitest";
import {
  anyHistory,
  bundleOf,
  exportedPapers,
  exportedText,
  liveThrough,
  papers,
  upload,
} from "../../../test/support/history.ts";
import { testLumen } from "../../../test/support/lumen.ts";
import { goutRecords, startStandIn } from "../../../test/support/stand-ins/start.ts";

const sum = (counts) => counts.reduce((total, count) => total + count, 0);

async function lived(history) {
  const pubmed = await startStandIn("pubmed", { records: papers(5, 35) });
  const lumen = testLumen({ settings: pubmed.settings });
  await liveThrough(lumen, pubmed, history);
  return lumen;
}

/** The keys that each standing search retrieved, read from the exported journal. */
async function retrievals(lumen) {
  const events = (await exportedText(lumen, { format: "ndjson" }))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).event);
  const { items } = await lumen.call("listReceipts", { limit: 1000 });
  return items
    .filter(({ status }) => status !== "skipped")
    .map((receipt) => {
      const pages = events.filter(({ type, search }) => type === "records-received" && search === receipt.id);
      const isOther = receipt.purpose === "citations" || receipt.database === "websites";
      return {
        receipt,
        isOther,
        pages,
        keys: new Set(pages.flatMap(({ source, records }) => records.map(([id]) => `${source}/${id}`))),
      };
    })
    .filter(({ pages }) => pages.length > 0);
}

test("the flow agrees with the receipts, the box and every exported file, whatever the history", {
  timeout: 600_000,
}, async () => {
  await fc.assert(
    fc.property(anyHistory, async (history) => {
      const lumen = await lived(history);
      const { flow, sections } = await lumen.call("getReport", {});
      const { main, other, lines } = flow;

      const searches = await retrievals(lumen);
      for (const { receipt, keys } of searches) expect(receipt.retrieved).toBe(keys.size);
      const keysOf = (wanted) => new Set(searches.filter(wanted).flatMap(({ keys }) => [...keys]));
      expect(main.identified).toBe(keysOf(({ isOther }) => !isOther).size);
      expect(other.identified).toBe(keysOf(({ isOther }) => isOther).size);
      for (const { source } of lines) {
        const own = lines.filter((line) => line.source === source && ["database", "register"].includes(line.route));
        expect(sum(own.map(({ records }) => records))).toBe(
          keysOf((each) => !each.isOther && each.receipt.database === source).size,
        );
      }
      const appendix = sections.find(({ id }) => id === "appendix").blocks;
      const counted = appendix.filter(({ columns }) => columns?.at(-1).title === "Counted").flatMap(({ rows }) => rows);
      expect(sum(counted.map((row) => Number(row.at(-1))))).toBe(main.identified + other.identified);

      const { papersFound } = await lumen.call("status", {});
      expect(papersFound.identified).toBe(keysOf(() => true).size);
      expect(papersFound.unique).toBe(main.remaining + other.remaining);
      expect(papersFound.setAside ?? 0).toBe(main.excludedAutomatic + other.excludedAutomatic);
      expect(await exportedPapers(lumen)).toHaveLength(papersFound.unique);

      const rows = Papa.parse(await exportedText(lumen, { format: "flow-csv" }), {
        header: true,
        skipEmptyLines: true,
      }).data;
      const n = Object.fromEntries(rows.map((row) => [row.data, row.n]));
      expect(+n.database_results + +n.register_results - n.duplicates - n.excluded_automatic - n.excluded_other).toBe(
        main.remaining,
      );
      expect(+n.records_screened).toBe(main.remaining);
      expect(sum(n.database_specific_results.split("; ").map((each) => Number(each.split(", ").at(-1))))).toBe(
        +n.database_results,
      );
      expect(+n.citations_results + +n.website_results).toBe(other.identified);
      expect(await exportedText(lumen, { format: "flow-svg" })).toContain(
        `>Records screened (n\u00a0=\u00a0${main.remaining})<`,
      );

      expect(await lumen.call("verifyBundle", { file: upload(await bundleOf(lumen)) })).toMatchObject({
        valid: true,
        flow,
      });
      await lumen.close();
    }),
    { numRuns: Number(process.env.RUNS ?? 10) },
  );
});

test("a short run and a repeated run count nothing twice, and an earlier strategy's records are owned up to", async () => {
  const lumen = await lived([["edit", 2], ["shortRun"], ["run"], ["run"], ["edit", 1], ["run"]]);
  const { flow } = await lumen.call("getReport", {});
  expect(flow.lines.map(({ records }) => records)).toEqual([30, 30]);
  const report = await exportedText(lumen, { format: "prisma-s" });
  expect(report).toContain("A total of 30 records were retrieved only by an earlier version");
  expect(report).toContain("PubMed (NCBI E-utilities), strategy 1 of 2");
  expect(report).not.toContain("was incomplete");
});

test("registers, other methods and the databases of one platform each have their line", async () => {
  const lumen = await lived([["import", 2], ["import", 10], ["import", 5], ["import", 6], ["citations", 1], ["test"]]);
  const { flow } = await lumen.call("getReport", {});
  expect(flow.lines.map(({ route, name }) => `${route}: ${name}`)).toEqual([
    "database: APA PsycInfo",
    "database: MEDLINE",
    "register: WHO ICTRP",
    "website: websites",
    'citations: Library "mine"',
  ]);
  expect(flow.main).toEqual({ identified: 11, duplicates: 2, excludedAutomatic: 0, remaining: 9 });
});

test("a search counts from its receipt on: not while it runs, in part when it stops, and once when it is resumed", async () => {
  const openalex = await startStandIn("openalex", { records: goutRecords(250) });
  const lumen = testLumen({ settings: openalex.settings });
  await lumen.call("newProject", {
    project: "p",
    question: "Gout?",
    sources: ["openalex"],
    strategy: "gout",
    clarify: false,
  });
  await lumen.call("approve", {});
  async function expectCounted(identified, sentence) {
    expect((await lumen.call("status", {})).papersFound.identified).toBe(identified);
    const verified = await lumen.call("verifyBundle", { file: upload(await bundleOf(lumen)) });
    expect(verified).toMatchObject({ flow: { main: { identified } }, report: expect.stringContaining(sentence) });
  }
  openalex.fail("hang", { after: 1 });
  const cancel = new AbortController();
  const running = lumen.call("run", { skipTest: true }, { signal: cancel.signal });
  await vi.waitUntil(async () => (await lumen.call("status", {})).unfinished[0]?.received, 20_000);
  await expectCounted(0, "A search of OpenAlex has not finished");
  cancel.abort();
  await running;
  await expectCounted(100, "was partial: 100 of 250 hits");
  openalex.recover();
  await lumen.call("run", {});
  await expectCounted(250, "| Complete | 250 | 250 | 250 |");
});
