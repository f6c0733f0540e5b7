import { hashOf } from "../base/hash.ts";
import { normalizeArxivId, normalizeDoi, normalizePmid } from "./identifiers.ts";
import { languageName } from "./languages.ts";
import type { SourceRecord } from "./record.ts";

/** A record as callers and JSON Lines give it: null means absent, numbers may be strings, and a list may be one string. */
export type RecordInput = { [Name in keyof SourceRecord]?: SourceRecord[Name] | string | number | null };

const TEXTS = [
  "title",
  "abstract",
  "venue",
  "volume",
  "issue",
  "pages",
  "publisher",
  "issn",
  "isbn",
  "pmcid",
  "url",
  "type",
  "language",
  "fullTextUrl",
] as const;
const LISTS = ["affiliations", "publicationTypes", "keywords", "mesh", "references", "notes"] as const;

/** How publishers and indexers mark the paper itself. A notice, "Retraction: …", is not retracted. */
const RETRACTED_TITLE = /^\W*(?:retracted(?: article| chapter)?|withdrawn)\s*:|[([]retracted (?:article\b|in\b)/i;

const isMarkedRetracted = ({ title = "", publicationTypes = [] }: SourceRecord): boolean =>
  RETRACTED_TITLE.test(title) || publicationTypes.some((type) => /^retracted (publication|article)$/i.test(type));

function textOf(value: unknown): string | undefined {
  if (typeof value === "number") return String(value);
  return (typeof value === "string" && value.trim()) || undefined;
}

function itemsOf(value: unknown, separator: RegExp): string[] | undefined {
  if (value === undefined || value === null) return undefined;
  const parts: unknown[] = Array.isArray(value) ? value : (textOf(value)?.split(separator) ?? []);
  const items = parts.map(textOf).filter((item) => item !== undefined);
  return items.length > 0 ? items : undefined;
}

/** The clean form of a record. Unknown fields are ignored, and a record with no id gets one from its content. */
export function toRecord(input: RecordInput): SourceRecord {
  const record: SourceRecord = { id: textOf(input.id) ?? "" };
  const set = <Name extends keyof SourceRecord>(name: Name, value: SourceRecord[Name] | undefined) => {
    if (value !== undefined) record[name] = value;
  };
  for (const name of TEXTS) set(name, textOf(input[name]));
  if (/^[a-z]{2,3}$/i.test(record.language ?? "")) set("language", languageName(record.language ?? ""));
  set("authors", itemsOf(input.authors, /;| and /));
  for (const name of LISTS) set(name, itemsOf(input[name], /;/));
  set("date", textOf(input.date)?.match(/^\d{4}-\d{2}(?:-\d{2})?/)?.[0]);
  const year = (textOf(input.year) ?? textOf(input.date))?.match(/(?<!\d)[12]\d{3}(?!\d)/)?.[0];
  if (year) record.year = Number(year);
  if (input.doi) set("doi", normalizeDoi(String(input.doi)));
  if (input.pmid) set("pmid", normalizePmid(String(input.pmid)));
  if (input.arxivId) set("arxivId", normalizeArxivId(String(input.arxivId)));
  if (typeof input.citedByCount === "number") record.citedByCount = input.citedByCount;
  if (typeof input.retracted === "boolean") record.retracted = input.retracted;
  if (input.access === "open" || input.access === "abstract-only") record.access = input.access;
  record.id ||= hashOf(record).slice(0, 16);
  if (isMarkedRetracted(record)) record.retracted = true;
  return record;
}
