import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { terminal } from "../../../test/support/cli.ts";
import { SAMPLES } from "../../../test/support/export-samples.ts";

test("a search is imported, flagged as short, and exported in parts", async () => {
  const { lumen, folder } = terminal();
  writeFileSync(join(folder, "a.txt"), SAMPLES.wos);
  await lumen("new", "Do nudges work?", "--project", "p", "--no-clarify");
  const words = ["import", "a.txt", "--source", "wos", "--hits", "3"];
  expect((await lumen(...words, "--date", "3/4/2026")).code).toBe(2);
  const { code, json } = await lumen(...words, "--date", "4 March 2026", "--json");
  expect([code, json.receipt.status, json.receipt.imported.given.searchedOn]).toEqual([1, "partial", "2026-03-04"]);

  const split = ["export", "--format", "bibtex", "--split", "1", "--out", "parts"];
  await lumen(...split);
  expect(readdirSync(join(folder, "parts"))).toEqual(["p-1.bib", "p-2.bib"]);
  expect((await lumen(...split)).stderr).toContain("not empty");
});

test("convert reports what it left out, and writes nothing when a file cannot be read", async () => {
  const { lumen, folder } = terminal();
  writeFileSync(join(folder, "a"), `${SAMPLES.jsonl}broken\n`);
  const { code, json } = await lumen("convert", "a", "--out", "b.ris", "--json");
  expect([code, json]).toMatchObject([1, { records: 2, unreadable: 1, problems: [{ file: "a", line: 4 }] }]);
  const written = readFileSync(join(folder, "b.ris"), "utf8");
  expect(written).toContain("TI  - Second study");
  expect((await lumen("convert", "a", "missing", "--out", "b.ris")).code).toBe(2);
  expect(readFileSync(join(folder, "b.ris"), "utf8")).toBe(written);
});
