import { expect, test } from "vitest";
import { filterRecords, readRecords, translate } from "./index.ts";

const upload = (text) => ({ name: "hits.txt", bytes: Buffer.from(text) });
const messagesOf = (diagnostics) => diagnostics.map(({ message }) => message);

test("a translation's diagnostics are plain English", () => {
  const { diagnostics } = translate("gout NOT (uric NEAR/2 acid*)", { from: "lumen", to: "pubmed" });
  expect(messagesOf(diagnostics)).toContain(
    "PubMed allows no wildcard in a proximity search, so these words are searched as a phrase. Under NOT, that makes the search broader.",
  );
  expect(messagesOf(translate("(gout", { from: "lumen", to: "ovid" }).diagnostics)).toEqual([
    "This bracket is never closed.",
  ]);
});

test("a file's problems are plain English", async () => {
  const { problems } = await readRecords(upload('{"title": "Gout", "year": "soon"}\n'));
  expect(messagesOf(problems)).toEqual(['"soon" is not a year, so it is left out.']);
});

test("so are errors, with their next step and diagnostics", async () => {
  expect(() => filterRecords("(gout", [], { syntax: "lumen" })).toThrow(
    expect.objectContaining({
      message: "The query cannot be read. Line 1, column 1: This bracket is never closed.",
      next: "Correct the query. `lumen lint` lists every fault in it.",
      diagnostics: [expect.objectContaining({ message: "This bracket is never closed." })],
    }),
  );
  await expect(readRecords(upload("TY  - JOUR\nER  - \n"))).rejects.toMatchObject({
    message: "Cannot read hits.txt: none of its records is whole.",
    next: "Mend the lines named, or export the records again.",
    diagnostics: [{ message: "This record has no title, nor any other field that can be read." }],
  });
});
