import Papa from "papaparse";
import type { SourceRecord } from "../record.ts";
import { joinList, splitAuthors, splitKeywords, splitList } from "./lists.ts";
import { oneLine, paragraphs } from "./plain-text.ts";

const HEADINGS: Record<keyof SourceRecord, string> = {
  id: "id",
  title: "title",
  authors: "authors",
  year: "year",
  venue: "journal",
  volume: "volume",
  issue: "issue",
  pages: "pages",
  doi: "doi",
  pmid: "pmid",
  abstract: "abstract",
  keywords: "keywords",
  mesh: "mesh",
  url: "url",
  type: "type",
  publicationTypes: "publicationTypes",
  language: "language",
  date: "date",
  publisher: "publisher",
  issn: "issn",
  isbn: "isbn",
  pmcid: "pmcid",
  arxivId: "arxivId",
  affiliations: "affiliations",
  notes: "notes",
  references: "referenceIds",
  citedByCount: "citedByCount",
  retracted: "retracted",
  access: "access",
  fullTextUrl: "fullTextUrl",
};

/** Also text that already starts with apostrophes, so that a reader can always take one off. */
const FORMULA = /^'*[=+\-@]/;

const row = (cells: string[]): string => `${Papa.unparse([cells], { escapeFormulae: FORMULA })}\r\n`;

/** Without the byte-order mark, Excel would not take the file for UTF-8. */
export const csvHeader = (): string => `\ufeff${row(Object.values(HEADINGS))}`;

function cell(name: string, value: SourceRecord[keyof SourceRecord]): string {
  if (Array.isArray(value))
    return joinList(value, { authors: splitAuthors, keywords: splitKeywords }[name] ?? splitList);
  return (name === "abstract" ? paragraphs : oneLine)(String(value ?? ""));
}

export function writeCsvRow(record: SourceRecord): string {
  const values = new Map(Object.entries(record));
  return row(Object.keys(HEADINGS).map((name) => cell(name, values.get(name))));
}
