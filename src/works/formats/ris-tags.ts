import type { SourceRecord } from "../record.ts";
import type { RecordInput } from "../to-record.ts";
import { readDate } from "./dates.ts";
import type { Fields } from "./fields.ts";
import { readNotes, writeNotes } from "./labelled-notes.ts";
import { joinList, splitList } from "./lists.ts";
import { readType, typeNamesOf } from "./types.ts";
import { isLink, readAbstract, readLanguages, readLinks, readPages, readStandardNumbers } from "./values.ts";

const digits = (text?: string): string | undefined => text?.match(/^\d+$/)?.[0];

/** RIS has no tag for a PMID, so each vendor puts it somewhere else, in a tag that means other things to the rest. */
function vendorPmid(tags: Fields, database: string, links: string): string | undefined {
  if (links.includes("embase.com") && tags.has("C5")) return digits(tags.first("C5"));
  if (database.includes("Scopus")) return digits(tags.first("C2"));
  const isMedline =
    /^(?:Ovid MEDLINE|PubMed|NLM|MEDLINE|cmedm|mdc|mnh)/.test(database) && !/embase/i.test(database + links);
  // ProQuest also hosts MEDLINE, under accession numbers of its own.
  if ((isMedline && !links.includes("proquest")) || /ovidweb\S*&D=(?:med|prem|mesx)/.test(links)) {
    return digits(tags.first("AN", "ID"));
  }
  const cochrane = tags.first("C3")?.match(/PUBMED (\d+)/);
  const ebsco = links.includes("ebsco") ? tags.first("N1")?.match(/PMID: (?:NLM)?(\d+)\./) : undefined;
  return (cochrane ?? ebsco)?.[1];
}

/** A short number in ID is a row of someone's EndNote library, and the next file will use it for another record. */
const ownId = (tags: Fields): string | undefined =>
  tags.first("AN") ?? tags.first("U2")?.match(/^L\d+$/)?.[0] ?? tags.first("ID")?.match(/^(?!\d{1,6}$).+/)?.[0];

/** Embase lists addresses in M1 and Ovid in M2; both keep AD for the corresponding author. */
function affiliations(tags: Fields, links: string): string[] {
  if (links.includes("embase.com") && tags.has("M1"))
    return tags.all("M1").map((text) => text.replace(/^\([^)]*\) /, ""));
  return links.includes("ovidweb") ? tags.list("M2", "AD") : tags.all("AD");
}

/** Scopus and Web of Science give the count within a note. */
function timesCited(note = ""): number | undefined {
  const count = note.match(/(?:Cited By ?|^Times Cited[\w ]*): ?(\d+)/)?.[1];
  return count ? Number(count) : undefined;
}

/** Headings are written as keywords too, after the others, because that is where screening tools show them. */
function withoutHeadings(keywords: string[], mesh: RecordInput["mesh"]): string[] {
  if (!Array.isArray(mesh)) return keywords;
  const own = keywords.length - mesh.length;
  return mesh.every((heading, index) => keywords[own + index] === heading) ? keywords.slice(0, own) : keywords;
}

/** The record in RIS tags of any vendor's dialect. EndNote's own formats hold the same fields under other names. */
export function fromRisTags(tags: Fields): RecordInput {
  const links = tags.all("UR", "L2", "L3");
  const linkText = links.join(" ");
  const linked = readLinks(links);
  const notes = tags.all("N1");
  const noted = readNotes(notes);
  // PsycInfo's M3 is a subject class, such as "Cognitive Therapy [3311]".
  const labels = tags.all("M3", "PT").filter((label) => !/\[\d+\]$/.test(label));
  const publicationTypes = labels.flatMap((label) => splitList(label));
  const type = readType(tags.first("TY"), publicationTypes);
  const title = tags.first("TI", "T1", "CT", "BT", "ST");
  const { year, date } = readDate(tags.first("PY", "Y1"), tags.first("DA", "Y1"));
  const { issn, isbn } = readStandardNumbers(tags.all("SN"));
  // No spreads: they make the whole literal several times slower to build.
  const record: RecordInput = {
    id: ownId(tags) ?? linked.vendorId,
    title,
    abstract: readAbstract(tags.passages("AB", "N2")),
    // Outside books, A2 may be anything: PsycInfo lists the authors of cited works there.
    authors: type === "book" ? tags.list("AU", "A1", "A2", "ED", "A3") : tags.list("AU", "A1"),
    affiliations: affiliations(tags, linkText),
    year,
    date,
    venue:
      tags.first("JF", "T2", "JO", "JA", "J2", "J1") ?? (tags.first("BT") === title ? undefined : tags.first("BT")),
    volume: tags.first("VL"),
    issue: tags.first("IS", "CP"),
    pages: readPages(tags.first("SP", "C7"), tags.first("EP")),
    publisher: tags.first("PB", "PU"),
    issn,
    isbn,
    doi: tags.first("DO", "DI") ?? links.find((link) => link.startsWith("10.")) ?? linked.doi,
    pmid: tags.first("PM") ?? vendorPmid(tags, tags.all("DB", "DP").join(" "), linkText) ?? linked.pmid,
    pmcid: tags.first("C2")?.match(/^PMC\d+/)?.[0],
    url: links.find(isLink),
    type,
    publicationTypes,
    language: readLanguages(tags.all("LA")),
    keywords: [...new Set(withoutHeadings(tags.all("KW"), noted.mesh))],
    citedByCount: timesCited(notes[0]),
    fullTextUrl: tags.all("L1").find(isLink),
  };
  return Object.assign(record, noted);
}

/** A record's values by RIS tag, in the order they are written. */
export function toRisTags(record: SourceRecord) {
  const type = typeNamesOf(record).ris;
  const values = (...given: (string | undefined)[]) => given.filter((value): value is string => Boolean(value));
  return {
    TY: [type],
    TI: values(record.title),
    AU: record.authors ?? [],
    AD: record.affiliations ?? [],
    PY: values(record.year?.toString()),
    DA: values(record.date?.replaceAll("-", "/")),
    T2: values(record.venue),
    VL: values(record.volume),
    IS: values(record.issue),
    SP: values(record.pages),
    AB: values(record.abstract),
    KW: [...(record.keywords ?? []), ...(record.mesh ?? [])],
    M3: values(joinList(record.publicationTypes)),
    LA: values(record.language),
    PB: values(record.publisher),
    SN: values(record.issn, record.isbn),
    DO: values(record.doi),
    AN: [record.id],
    UR: values(record.url),
    L1: values(record.fullTextUrl),
    N1: writeNotes(record, type),
  };
}
