import { sha256 } from "../../base/hash.ts";
import type { SourceRecord } from "../record.ts";
import { encodeLatex } from "./latex.ts";
import { joinList, splitKeywords } from "./lists.ts";
import { oneLine } from "./plain-text.ts";
import { readType, typeNamesOf } from "./types.ts";
import { uniqueNames } from "./unique-names.ts";

const ENDS_IN_INITIALS = / (?:\p{Lu}\.?-?){1,4}$/u;

const asciiLetters = (text = ""): string =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^a-z]/g, "")
    .slice(0, 20);

/** "smith2020nudging-3fa9". It depends on this record alone, so it is the same in every export. */
function citationKey({ authors, year, title, doi, pmid, id }: SourceRecord): string {
  const name = authors?.[0] ?? "";
  const family = name.includes(",") ? name.split(",")[0] : name.replace(ENDS_IN_INITIALS, "").split(" ").at(-1);
  const word = title
    ?.split(/[\s-]/, 20)
    .map(asciiLetters)
    .find((letters) => letters.length > 3);
  return `${asciiLetters(family) || "anon"}${year ?? ""}${word ?? ""}-${sha256(doi ?? pmid ?? id).slice(0, 4)}`;
}

/** Braces keep whole a name that BibTeX would cut at "and" or at its commas, or would read backwards ("Griffin DK"). */
function writeName(name: string): string {
  const needsBraces = /\band\b|^others$|,.*,.*,/i.test(name) || (!name.includes(",") && ENDS_IN_INITIALS.test(name));
  return needsBraces ? `{${encodeLatex(name)}}` : encodeLatex(name);
}

const text = (value?: string | number | boolean): string => encodeLatex(String(value ?? ""));
/** Links are not read as LaTeX, so they lose only what could end the field or start a command. */
const link = (value = ""): string => oneLine(value).replace(/[\\{}^]/g, encodeURIComponent);

/** A writer for one file. Fields that BibTeX has no name for are written under names of their own, which it ignores. */
export function bibtexWriter(): (record: SourceRecord) => string {
  const uniqueKey = uniqueNames();
  return (record) => {
    const type = typeNamesOf(record).bibtex;
    const fields = {
      // The inner braces keep a style from changing the case of "DNA".
      title: record.title && `{${text(record.title)}}`,
      author: record.authors?.map(writeName).join(" and "),
      year: text(record.year),
      date: text(record.date),
      [type.startsWith("in") ? "booktitle" : "journal"]: text(record.venue),
      volume: text(record.volume),
      number: text(record.issue),
      pages: text(record.pages).replace(/^(\w+)-(\w+)$/, "$1--$2"),
      [{ phdthesis: "school", techreport: "institution" }[type] ?? "publisher"]: text(record.publisher),
      issn: text(record.issn),
      isbn: text(record.isbn),
      doi: link(record.doi),
      url: link(record.url),
      pmid: text(record.pmid),
      pmcid: text(record.pmcid),
      eprint: text(record.arxivId),
      archiveprefix: record.arxivId && "arXiv",
      abstract: text(record.abstract),
      keywords: text(joinList(record.keywords, splitKeywords)),
      mesh: text(joinList(record.mesh)),
      language: text(record.language),
      affiliations: text(joinList(record.affiliations)),
      // Not `note`, which styles print in the reference list.
      annote: text(joinList(record.notes)),
      recordtype: readType(type, record.publicationTypes) === record.type ? "" : text(record.type),
      publicationtypes: text(joinList(record.publicationTypes)),
      referenceids: text(joinList(record.references)),
      citedbycount: text(record.citedByCount),
      retracted: text(record.retracted),
      access: text(record.access),
      fulltexturl: link(record.fullTextUrl),
      recordid: text(record.id),
    };
    const lines = Object.entries(fields).flatMap(([name, value]) => (value ? [`  ${name} = {${value}}`] : []));
    return `@${type}{${uniqueKey(citationKey(record))},\n${lines.join(",\n")}\n}\n\n`;
  };
}
