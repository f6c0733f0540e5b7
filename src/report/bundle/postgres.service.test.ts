import { afterAll, expect, test } from "vitest";
import { bundleOf, exportedText, liveThrough, papers, upload } from "../../../test/support/history.ts";
import { testLumen } from "../../../test/support/lumen.ts";
import { startPostgres } from "../../../test/support/postgres.ts";
import { startStandIn } from "../../../test/support/stand-ins/start.ts";

const postgres = await startPostgres();
afterAll(() => postgres.remove());

const HISTORY = [
  ["test"],
  ["shortRun"],
  ["brokenRun", 1],
  ["resume"],
  ["exact"],
  ["import", 0],
  ["import", 1],
  ["import", 5],
  ["merge", 4],
  ["withdraw", 1],
  ["merge", 9],
  ["undo"],
  ["citations", 1],
  ["tool", 3],
  ["gap"],
  ["update", 2],
];

test("a whole history counts the same on PostgreSQL and SQLite, and moves between them with nothing lost", async () => {
  const pubmed = await startStandIn("pubmed", { records: papers(5, 35) });
  const onSqlite = () => testLumen({ settings: pubmed.settings });
  const onPostgres = async () =>
    testLumen({ settings: { ...pubmed.settings, databaseUrl: await postgres.newDatabase() } });
  const flows = [];
  for (const [from, to] of [
    [await onPostgres(), onSqlite()],
    [onSqlite(), await onPostgres()],
  ]) {
    await liveThrough(from, pubmed, HISTORY);
    const { flow } = await from.call("getReport", {});
    flows.push(flow);
    for (const full of [false, true])
      expect(await to.call("verifyBundle", { file: upload(await bundleOf(from, { full })) })).toMatchObject({
        valid: true,
        flow,
      });

    const bundle = await bundleOf(from, { full: true });
    await expect(to.call("openBundle", { file: upload(bundle.subarray(0, -30)) })).rejects.toMatchObject({
      code: "damaged-bundle",
    });
    expect(await to.call("openBundle", { file: upload(bundle) })).toMatchObject({ approval: null });
    const journal = await exportedText(from, { format: "ndjson" });
    expect((await exportedText(to, { format: "ndjson" })).slice(0, journal.length)).toBe(journal);
    const papersOf = async (lumen) => (await exportedText(lumen, { format: "jsonl" })).split("\n").sort();
    expect(await papersOf(to)).toEqual(await papersOf(from));
    expect(await to.call("listBriefs", { project: "p" })).toEqual(await from.call("listBriefs", { project: "p" }));

    await to.call("import", { source: "scopus", hits: 0 });
    expect((await to.call("getReport", {})).flow.main).toEqual(flow.main);
  }
  expect(flows[0]).toEqual(flows[1]);
  expect(
    Math.min(flows[0].main.duplicates, flows[0].main.excludedAutomatic, flows[0].other.identified),
  ).toBeGreaterThan(0);
}, 120_000);
