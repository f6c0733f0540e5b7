import { expect, test } from "vitest";
import { libraryProject, madeUpRecords, writeJsonLines } from "../../../test/support/lumen.ts";

async function warningsAfterRun(lumen) {
  await lumen.call("approve", {});
  await lumen.call("run", { skipTest: true });
  const { bias } = await lumen.call("getReport", {});
  return Object.fromEntries(bias.map(({ kind, message }) => [kind, message]));
}

test("a skewed result is warned of, with its figures", async () => {
  const skew = (n) => ({
    language: "english",
    year: n < 36 ? 2020 + (n % 3) : 1990,
    venue: n < 12 ? "Gout Weekly" : `J${n}`,
  });
  const lumen = await libraryProject(madeUpRecords(40).map((record, n) => ({ ...record, ...skew(n) })));
  expect((await lumen.call("getReport", {})).bias).toEqual([]);
  expect(await warningsAfterRun(lumen)).toEqual({
    database: expect.stringContaining("Only one database"),
    language: "Of the 40 papers whose language is known, all are in English.",
    year: "Of the 40 papers whose year is known, 36 appeared within 3 years, from 2020.",
    venue: "Of the 40 papers whose venue is known, 12 appeared in Gout Weekly.",
    citation: expect.stringContaining("No citation search"),
    publication: expect.stringContaining("No study register or preprint source"),
  });
});

test("a broad search is not, until it is limited", async () => {
  const lumen = await libraryProject(
    madeUpRecords(40).map((record, n) => ({ ...record, language: n % 2 ? "english" : "german" })),
  );
  await lumen.call("import", { source: "ISRCTN", hits: 0 });
  await lumen.call("import", { source: "medRxiv", files: [writeJsonLines(madeUpRecords(2))] });
  expect(Object.keys(await warningsAfterRun(lumen))).toEqual(["citation"]);
  await lumen.call("editPlan", { limits: { from: "2001", languages: ["english"], types: ["article"] } });
  expect(Object.keys(await warningsAfterRun(lumen))).toEqual(["language", "year", "citation", "publication"]);
});
