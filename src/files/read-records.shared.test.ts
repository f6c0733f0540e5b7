import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse, write } from "../../test/support/export-samples.ts";
import { RECORD_FORMATS } from "../works/formats/write.ts";
import { readRecords } from "./read-records.ts";

const folder = "../shared/data/exports";
const files = JSON.parse(readFileSync(`${folder}/expected.json`, "utf8"));
const read = async (file) => (await readRecords(`${folder}/${file}`)).records;
const letters = (text = "") =>
  String(text)
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
const filled = (records, field) => records.filter((record) => record[field] !== undefined).length;

/** For each kind of file: what parts its records, and the mark that shows a record has each field. */
const MARKS = {
  ris: [
    /^ER {2}-/m,
    {
      abstract: /^(AB|N2) {2}- +\S/m,
      authors: /^A[U1] {2}- +\S/m,
      year: /^(PY|Y1) {2}- +\d/m,
      venue: /^(T2|J[FOA2]) {2}- +\S/m,
      volume: /^VL {2}- +\S/m,
      issue: /^IS {2}- +\S/m,
      pages: /^(SP|C7) {2}- +\S/m,
      doi: /^(DO|L3) {2}- .*10\./m,
      keywords: /^KW {2}- +\S/m,
      issn: /^SN {2}- +\d{4}-?\d{3}[\dX]\b/m,
    },
  ],
  medline: [
    /^(?=PMID- )/m,
    {
      abstract: /^(AB |OAB) - /m,
      authors: /^(AU|CN) {2}- /m,
      year: /^DP /m,
      issue: /^IP /m,
      pages: /^(PG |LID - e?\d+\s*$)/m,
      doi: /\[doi\]/,
      mesh: /^MH /m,
      keywords: /^OT /m,
      pmcid: /^PMC /m,
      affiliations: /^AD /m,
    },
  ],
  bib: [
    /^(?=@)/m,
    {
      abstract: /^\s*abstract\s*=\s*["{][^"}]/im,
      authors: /^\s*author\s*=\s*["{][^"}]/im,
      year: /^\s*year\s*=\s*["{]+\d/im,
      doi: /^\s*doi\s*=\s*["{]+1/im,
      pages: /^\s*(pages|articleno)\s*=\s*["{]+(?!null)\w/im,
    },
  ],
  xml: [
    /<\/record>/,
    {
      abstract: /<abstract>/,
      authors: /<authors>/,
      year: /<year>/,
      pages: /<pages>/,
      doi: /<electronic-resource-num>/,
      keywords: /<keyword>/,
      pmid: /<accession-num>/,
      pmcid: /<custom2>/,
    },
  ],
};

describe.each(files)("$file", ({ file, format, records: count, firstTitle, lastTitle }) => {
  test("has all its records, with no problem", async () => {
    const { records, problems } = await readRecords(`${folder}/${file}`);
    expect([records.length, problems]).toEqual([count, []]);
    expect([records[0].title, records.at(-1).title].map(letters)).toEqual([firstTitle, lastTitle].map(letters));
  });

  const marks = MARKS[format === "medline" ? format : file.startsWith("pubmed") ? "" : file.split(".").at(-1)];
  if (marks) {
    test("has each field in as many records as the raw text does", async () => {
      const records = await read(file);
      const raw = readFileSync(`${folder}/${file}`, "utf8").split(marks[0]);
      for (const [field, mark] of Object.entries(marks[1])) {
        expect([field, filled(records, field)]).toEqual([field, raw.filter((text) => mark.test(text)).length]);
      }
    });
  }

  test.each(RECORD_FORMATS)("comes back whole from %s", async (written) => {
    const even = (record) => ({ ...record, abstract: record.abstract?.replace(/\s*\n\s*/g, " ") });
    const records = await read(file);
    const back = (await parse(await write(records, written))).records;
    expect(back.map(even)).toEqual(records.map((record, index) => even({ type: back[index]?.type, ...record })));
  });
});

const CITATION = "title year volume issue";

// Each pair holds the same publications, exported in two formats, so the two readers check each other.
test.each([
  [
    "wos-plain.txt",
    "wos-tab-utf16.txt",
    50,
    `${CITATION} id abstract authors pages doi venue keywords issn date citedByCount type`,
  ],
  ["embase.ris", "embase.csv", 10, `${CITATION} id abstract authors pages doi pmid venue affiliations language`],
  ["scopus.ris", "scopus.csv", 10, `${CITATION} id abstract pages doi pmid venue issn affiliations citedByCount`],
  ["cochrane-central.ris", "cochrane-central.csv", 3, `${CITATION} id abstract authors pages doi pmid venue keywords`],
  ["ebsco-cinahl.ris", "ebsco-cinahl.csv", 9, `${CITATION} id abstract authors pages doi venue issn`],
  ["pubmed-named-ris.ris", "pubmed.csv", 10, `${CITATION} id pages doi pmid pmcid date`],
  ["pubmed.nbib", "endnote.xml", 80, `${CITATION} id doi pmid pmcid language`],
  ["zotero.ris", "rayyan.csv", 10, `year volume abstract authors pages doi`],
  ["zotero.ris", "covidence.csv", 8, `year volume abstract authors doi venue`],
])("%s and %s agree", async (one, other, shared, fields) => {
  const others = new Map((await read(other)).map((record) => [letters(record.title), record]));
  const pairs = (await read(one))
    .map((record) => [record, others.get(letters(record.title))])
    .filter(([, twin]) => twin);
  expect(pairs).toHaveLength(shared);
  for (const field of fields.split(" ")) {
    expect(filled(pairs.flat(), field), field).toBeGreaterThan(0);
    for (const [record, twin] of pairs)
      expect.soft(letters(twin[field]), `${field} of ${record.id}`).toBe(letters(record[field]));
  }
});

test.each([
  ["ovid-multi-database.ris", { pmid: "30439442", year: 2018, volume: "157", pages: "53-65" }, 2926],
  ["embase.ris", { id: "L2029880245", pmid: "38773066", doi: "10.1038/s41467-024-48400-3" }, 1402],
  ["wos.ris", { year: 2010, date: "2010-09-22", pages: "e12292", citedByCount: 142 }, 2260],
  ["wos.bib", { year: 2015, date: "2015-09", pages: "15-37", issn: "0164-1212; 1873-1228" }, 1294],
  ["ieee.csv", { year: 2013, pages: "16-26", doi: "10.1109/mcse.2013.95", citedByCount: 51 }, 774],
  ["aisel.enw", { date: "2021-09-01", volume: "45", issue: "3", pages: "1309-1348" }, 1652],
  ["zotero-csl.json", { year: 2003, pages: "1-29", pmid: "11459040", issn: "1529-6466" }, 594],
  ["pubmed-2.xml", { pmid: "27797938", pmcid: "PMC5442267", pages: "1116-1122" }, 1755],
])("the first record of %s", async (file, expected, abstractLength) => {
  const [record] = await read(file);
  expect(record).toMatchObject(expected);
  expect(record.abstract).toHaveLength(abstractLength);
});
