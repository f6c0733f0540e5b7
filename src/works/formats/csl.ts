import type { SourceRecord } from "../record.ts";
import type { RecordInput } from "../to-record.ts";
import { readDate } from "./dates.ts";
import { readNotes } from "./labelled-notes.ts";
import { joinList, splitKeywords } from "./lists.ts";
import { oneLine, paragraphs } from "./plain-text.ts";
import { readType, typeNamesOf } from "./types.ts";
import { readLanguages, readPages, readStandardNumbers } from "./values.ts";

const objectOf = (value: unknown): Record<string, unknown> => (value && typeof value === "object" ? { ...value } : {});
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);
/** Crossref gives a list where the schema has one string, and many programs give a number. */
const textsOf = (value: unknown): string[] =>
  listOf(value).flatMap((item) =>
    typeof item === "string" || typeof item === "number" ? [oneLine(String(item))] : [],
  );
const textOf = (value: unknown): string | undefined => textsOf(value)[0];
const linesOf = (value: unknown): string => (typeof value === "string" ? paragraphs(value) : "");

function readName(value: unknown): string {
  const name = objectOf(value);
  const join = (separator: string, ...parts: unknown[]) => parts.map(textOf).filter(Boolean).join(separator);
  const family = join(" ", name["non-dropping-particle"], name.family);
  const given = join(" ", name.given, name["dropping-particle"]);
  return join(", ", family, given, name.suffix) || (textOf(name.literal ?? name.name ?? value) ?? "");
}

function readIssued(value: unknown): RecordInput {
  const issued = objectOf(value);
  const parts = textsOf(listOf(issued["date-parts"])[0]).join("-");
  return readDate(parts || textOf(issued.raw ?? issued.literal ?? value));
}

const CSL_ONLY = ["author", "issued", "container-title", "DOI", "URL", "PMID", "page", "custom"];
export const isCslItem = (item: object): boolean => CSL_ONLY.some((name) => name in item);

export function fromCsl(value: object): RecordInput {
  const item = objectOf(value);
  const type = textOf(item.type);
  return {
    id: textOf(item.id),
    title: textOf(item.title),
    abstract: linesOf(item.abstract),
    authors: listOf(item.author ?? item.editor).map(readName),
    ...readIssued(item.issued),
    venue: textOf(item["container-title"] ?? item["event-title"] ?? item["container-title-short"]),
    volume: textOf(item.volume),
    issue: textOf(item.issue),
    pages: readPages(textOf(item.page)),
    publisher: textOf(item.publisher),
    ...readStandardNumbers([...textsOf(item.ISSN), ...textsOf(item.ISBN)]),
    doi: textOf(item.DOI),
    pmid: textOf(item.PMID),
    pmcid: textOf(item.PMCID),
    url: textOf(item.URL),
    // In CSL a bare "article" is one that no journal has published.
    type: type === "article" ? "preprint" : readType(type),
    language: readLanguages(textsOf(item.language)),
    keywords: textsOf(item.keyword).flatMap((text) => splitKeywords(text)),
    ...readNotes(linesOf(item.note).split("\n")),
    ...objectOf(objectOf(item.custom).lumen),
  };
}

function toName(name: string) {
  const [, family, given] = name.match(/^([^,]*[^, ]), (.+)$/) ?? [];
  return family && given ? { family, given } : { literal: name };
}

/** What CSL has no variable for goes in `custom`, which its schema keeps for that. */
export function toCsl(record: SourceRecord): object {
  const { id, title, abstract, authors, year, date, venue, volume, issue, pages, publisher, ...more } = record;
  const { issn, isbn, doi, pmid, pmcid, url, language, keywords, notes, ...rest } = more;
  const dateParts = date?.split("-").map(Number) ?? (year ? [year] : undefined);
  return {
    id,
    type: typeNamesOf(record).csl,
    title,
    author: authors?.map(toName),
    issued: dateParts && { "date-parts": [dateParts] },
    "container-title": venue,
    volume,
    issue,
    page: pages,
    publisher,
    ISSN: issn,
    ISBN: isbn,
    DOI: doi,
    PMID: pmid,
    PMCID: pmcid,
    URL: url,
    language,
    abstract,
    keyword: keywords && joinList(keywords, splitKeywords),
    note: notes?.join("\n"),
    custom: { lumen: { ...rest, year: year === dateParts?.[0] ? undefined : year } },
  };
}
