import { expect, test } from "vitest";
import { terminal } from "../../test/support/cli.ts";
import { writeJsonLines } from "../../test/support/lumen.ts";
import { goutRecords } from "../../test/support/topical-records.ts";
import { shellWord } from "./present/remedies.ts";

test("a search is judged, narrowed, compared and listed from the terminal", { timeout: 120_000 }, async () => {
  const { lumen } = terminal({ LUMEN_TOO_BROAD_ABOVE: "300", LUMEN_TOO_NARROW_BELOW: "10" });
  await lumen("library", "add", "mine", writeJsonLines(goutRecords()));
  await lumen("new", "Gout", "--project", "p", "--source", "library:mine", "--no-clarify");
  await lumen("known", "add", "d1", "d2", "d3", "d4", "d5");
  const judged = await lumen(
    "judge",
    "--relevant",
    "library:mine/d9",
    "--not-relevant",
    "library:mine/s1",
    "library:mine/i1",
  );
  expect(judged.stdout).toContain("3 papers judged so far, 1 relevant");

  const { stdout } = await lumen("test");
  expect(stdout).toContain("Known papers: 5 of 5 found");
  const [, after] = stdout.match(/Hits +460 → (\d+)/);
  expect((await lumen("test", "--apply", "9")).code).toBe(2);
  expect((await lumen("test", "--apply", "1", "--json")).json.analysis.totalRange.low).toBe(Number(after));
  expect((await lumen("tests")).stdout).toMatch(new RegExp(`460 +TOO BROAD +5/5\\n.* ${after} `));
  expect((await lumen("preview", "--not", "diet")).stdout).toContain("0 gained, 5 lost");

  await lumen("approve", "--reason", "Small enough");
  await lumen("run");
  expect((await lumen("papers", "--order", "newest", "--limit", "2")).stdout).toContain("sorted by: newest first");
  expect((await lumen("papers", "library:mine/d9")).stdout).toContain("Judged relevant.");
});

test("text from a record stays one word in a suggested command", () => {
  expect(["pubmed", "it's $(x)", "--json"].map(shellWord)).toEqual(["pubmed", "'it'\\''s $(x)'", "'--json'"]);
});
