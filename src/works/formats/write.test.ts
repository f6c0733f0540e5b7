import * as fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { FIRST, parse, write } from "../../../test/support/export-samples.ts";
import { RECORD_TYPES } from "../record.ts";
import { toRecord } from "../to-record.ts";
import { RECORD_FORMATS } from "./write.ts";

const piece = fc.oneof(
  fc.constantFrom(
    ..."\\{}$&%#_~^\"';,=+-@<>`|",
    "--",
    "''",
    "&amp;",
    " and ",
    "ER - ",
    "\\alpha",
    "é",
    "中",
    "😀",
    " ",
  ),
  fc.stringMatching(/^[A-Za-z]{1,6}$/),
);
const text = fc
  .array(piece, { minLength: 1, maxLength: 8 })
  .map((pieces) => `${pieces.join("")}x`.replace(/ +/g, " ").trim());
const list = fc.uniqueArray(text, { minLength: 1, maxLength: 3 });
const link = fc.stringMatching(/^https:\/\/example\.org\/[a-z_%&#~?=-]{0,9}$/);
const anyRecord = fc
  .record(
    {
      id: text,
      title: text,
      abstract: text,
      authors: list,
      affiliations: list,
      year: fc.integer({ min: 1900, max: 2030 }),
      date: fc.constantFrom("2020-03", "2019-12-31"),
      venue: text,
      volume: text,
      issue: fc.constantFrom("3", "Suppl 1", "1-2"),
      pages: fc.constantFrom("5", "e12", "101-9", "S1-S4", "7-7", "1-3, 8"),
      publisher: text,
      issn: fc.constantFrom("1234-567X", "0028-0836; 1476-4687"),
      isbn: fc.constantFrom("978-3-16-148410-0", "0306406152"),
      doi: fc.constantFrom("10.1000/a-b_c", "10.1002/(sici)1097(1999)3:4<5::aid>3.0.co;2-#"),
      pmid: fc.integer({ min: 1, max: 40_000_000 }).map(String),
      pmcid: fc.constant("PMC123"),
      arxivId: fc.constantFrom("2101.00001", "hep-th/9901001"),
      url: link,
      type: fc.constantFrom(...RECORD_TYPES, "letter"),
      publicationTypes: fc.oneof(list, fc.constant(["Conference Abstract"])),
      language: fc.constantFrom("english", "german; french"),
      keywords: list,
      mesh: list,
      references: list,
      notes: list,
      citedByCount: fc.nat(9999),
      retracted: fc.boolean(),
      access: fc.constantFrom("open", "abstract-only"),
      fullTextUrl: link,
    },
    { requiredKeys: ["id", "title"] },
  )
  .map(toRecord);

const HOSTILE = toRecord({
  id: "=1+1",
  title: '=HYPERLINK("x")\r\nER  - \r\n\r\nTY  - JOUR\u2028TI  - \u001b[2J\u009b1m }\n@misc{b, title={</title>',
  abstract: "-2\n\nER  - \n+3\u0007",
  authors: ["@SUM(1)"],
  venue: "\t+1",
  url: "https://example.org/}\\input{x}",
});

describe.each(RECORD_FORMATS)("%s", (format) => {
  test("a round trip loses nothing", async () => {
    await fc.assert(
      fc.property(
        fc.uniqueArray(anyRecord, { selector: ({ id }) => id, minLength: 1, maxLength: 3 }),
        async (records) => {
          const back = await parse(await write(records, format));
          // Most formats must give every record a type, so one that had none may gain it.
          const typed = records.map((record, index) => ({ type: back.records[index]?.type, ...record }));
          expect(back).toEqual({ records: typed, problems: [] });
        },
      ),
      { numRuns: Number(process.env.FUZZ_RUNS ?? 200) },
    );
  });

  test("text cannot become a record or a terminal escape", async () => {
    const written = await write([HOSTILE], format);
    expect(written.replace(/[\r\n]/g, "")).not.toMatch(/\p{Cc}/u);
    expect(await parse(written)).toMatchObject({ records: [{ id: "=1+1", authors: ["@SUM(1)"] }], problems: [] });
  });
});

test("no CSV cell starts a formula", async () => {
  const cells = Papa.parse(await write([HOSTILE], "csv")).data.flat();
  expect(cells).toContain("'=1+1");
  expect(cells.filter((cell) => /^\s*[=+\-@]/.test(cell))).toEqual([]);
});

test("every line of RIS is a tag that was meant", async () => {
  const lines = (await write([HOSTILE], "ris")).trim().split(/\r\n|[\n\u2028]/);
  expect(lines.map((line) => line.slice(0, 2))).toEqual(["TY", "TI", "AU", "T2", "AB", "AN", "UR", "ER"]);
});

test("RIS uses the tags that screening tools read", async () => {
  const record = { ...FIRST, id: "r1", pmid: "5", mesh: ["Gout"], type: "article" };
  expect((await write([record], "ris")).split("\r\n")).toEqual([
    "TY  - JOUR",
    `TI  - ${FIRST.title}`,
    "AU  - Müller, Anna",
    "AU  - van Dijk, Jan",
    "PY  - 2020",
    "T2  - Trials & Errors",
    "VL  - 12",
    "IS  - 3",
    "SP  - 101",
    "EP  - 110",
    `AB  - ${FIRST.abstract}`,
    "KW  - Gout",
    "DO  - 10.1000/abc-def.12",
    "AN  - r1",
    "N1  - PMID: 5",
    "N1  - MeSH: Gout",
    "ER  - ",
    "",
    "",
  ]);
});

test("a BibTeX key does not depend on the other records, and is never used twice", async () => {
  const keys = async (...records) => (await write(records, "bibtex")).match(/(?<=^@\w+\{).*(?=,)/gm);
  const record = { ...FIRST, id: "a" };
  const [key] = await keys(record);
  expect(key).toMatch(/^muller2020nudges-[0-9a-f]{4}$/);
  expect((await keys({ ...record, doi: "10.1000/other" }, { ...record, id: "b" }, record)).slice(1)).toEqual([
    key,
    `${key}-2`,
  ]);
});

test.each(["csv", "csl-json", "endnote-xml"])("no records in %s read back as none", async (format) => {
  expect(await parse(await write([], format))).toEqual({ records: [], problems: [] });
});

test.each(["jsonl", "csv", "csl-json", "endnote-xml"])("%s keeps an abstract's paragraphs", async (format) => {
  const { records } = await parse(await write([{ id: "a", title: "A", abstract: "One.\n\nTwo." }], format));
  expect(records[0].abstract).toBe("One.\n\nTwo.");
});
