import { expect, test } from "vitest";
import { bundleOf, exportedText, papers, upload } from "../../../test/support/history.ts";
import { libraryProject, writeJsonLines } from "../../../test/support/lumen.ts";
import { placeImport } from "./import-kind.ts";

const NAMES = {
  "database known": [
    "CINAHL Plus",
    "APA PsycInfo",
    "Science Citation Index",
    "Embase conference abstracts",
    "medRxiv",
    "Cochrane Central Register of Controlled Trials",
    "Ovid expert search",
    "華藝線上圖書館",
  ],
  "database assumed": ["Google Scholar", "Nursing Index 2", "batch 3"],
  "register name": ["WHO ICTRP", "EU Clinical Trials Register", "trial_registries", "EU-CTR"],
  "citations name": ["Reference lists", "Scopus forward citations", "Snowballing", "參考文獻追蹤"],
  "website name": ["Websites", "nice.org.uk", "Google"],
  "organisation name": ["Organizations", "Manufacturers"],
  "other name": [
    "Hand search",
    "hand-searching",
    "Handsearch of Gut",
    "Experts",
    "Contact with authors",
    "Grey literature",
    "Conference abstracts",
    "手動檢索",
  ],
};

test.each(Object.entries(NAMES))("by their names, these are: %s", (expected, names) => {
  const placed = names.map((name) => {
    const { kind, basis } = placeImport({ database: name, databaseName: name, imported: { given: {} } });
    return `${name}: ${kind} ${basis}`;
  });
  expect(placed).toEqual(names.map((name) => `${name}: ${expected}`));
});

async function projectWithImports() {
  const lumen = await libraryProject(papers(0, 3));
  const add = async (source, from, to, more = {}) =>
    (await lumen.call("import", { source, files: [writeJsonLines(papers(from, to))], ...more })).receipt;
  const flow = async () => (await lumen.call("getReport", {})).flow;
  return { lumen, add, flow };
}

test("a hand search is another method in the diagram, the methods, the CSV and the bundle", async () => {
  const { lumen, add, flow } = await projectWithImports();
  expect((await add("embase", 0, 10)).warnings.join()).not.toContain("flow diagram");
  expect((await add("Hand search", 8, 12)).warnings.join()).toContain('counts "Hand search" as another method');
  expect(await flow()).toMatchObject({
    main: { identified: 10 },
    other: { identified: 4, duplicates: 2, remaining: 2 },
  });
  const report = await exportedText(lumen, { format: "prisma-s" });
  expect(report).toContain("Four records came from other sources (Hand search).");
  expect(report).toContain("Only one database was searched");
  expect(report).not.toMatch(/query that was run in [^.]*Hand search/);
  expect(await exportedText(lumen, { format: "flow-csv" })).toMatch(/^organisation_results,.*,Other sources,.*,4$/m);
  expect(await lumen.call("verifyBundle", { file: upload(await bundleOf(lumen)) })).toMatchObject({ valid: true });
});

test("an unknown name is owned up to until the researcher gives its kind, which a name never overrides", async () => {
  const { lumen, add, flow } = await projectWithImports();
  const report = () => exportedText(lumen, { format: "prisma-s" });
  expect((await add("Gout Trust", 0, 5)).warnings.join()).toContain('does not know "Gout Trust"');
  expect(await report()).toContain("the kind of source was not given");

  const { receipt } = await lumen.call("import", { source: "Gout Trust", kind: "organisation" });
  expect(receipt.warnings.join()).not.toContain("flow diagram");
  expect(await report()).not.toContain("the kind of source was not given");
  await expect(add("Gout Trust", 0, 5, { kind: "website" })).rejects.toMatchObject({ code: "details-differ" });

  await add("Expert Systems Abstracts", 5, 8, { kind: "database" });
  expect((await flow()).lines.map(({ route, records }) => [route, records])).toEqual([
    ["organisation", 5],
    ["database", 3],
  ]);
});
