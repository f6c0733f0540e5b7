import { normalizePmid } from "../identifiers.ts";
import type { RecordInput } from "../to-record.ts";
import { readDate } from "./dates.ts";
import type { Fields } from "./fields.ts";
import { splitAuthors, splitKeywords, splitList } from "./lists.ts";
import { readType, typeNamed } from "./types.ts";
import { readAbstract, readLanguages, readLinks, readPages, readStandardNumbers } from "./values.ts";

const words = (text: string): string[] => text.split(/\s+/);

/** What vendors and people call each column, as `columnName` spells it, the most trusted first. */
const NAMES = {
  id: words("id recordid centralid pui eid ut utuniquewosid uniqueid accessionnumber accession an key"),
  title: words(
    "title articletitle documenttitle itemtitle primarytitle papertitle studytitle titles ti titel titre titulo",
  ),
  abstract: words("abstract abstractnote abstracts abstracttext summary ab resume resumen"),
  authors: words(
    "authorfullnames authors author authornames authorname contributors creator au firstauthor autor autoren",
  ),
  groupAuthors: words("groupauthors corporateauthor"),
  affiliations: words("affiliations affiliation authoraffiliations authoraddresses addresses"),
  year: words("year publicationyear publishedyear yearpublished yearofpublication pubyear py jahr annee ano"),
  date: words("date publicationdate dateofpublication datepublished pubdate published coverdate"),
  month: words("month publishedmonth"),
  day: words("day"),
  venue: words(`venue journal sourcetitle journaltitle journalname journalbook publicationtitle booktitle publication
    secondarytitle source conferencename`),
  volume: words("volume vol journalvolume"),
  issue: words("issue issuenumber journalissue"),
  firstPage: words(
    "pages pagerange pagenumbers pagination firstpage startpage pagestart artno articlenumber articleno",
  ),
  lastPage: words("lastpage endpage pageend"),
  pageCount: words("pagecount"),
  citation: words("citation"),
  publisher: words("publisher bookpublisher school institution"),
  standardNumbers: words("issn issns eissn isbn isbns"),
  doi: words("doi itemdoi doilink doiurl"),
  pmid: words("pmid pubmedid medlinepmid"),
  pmcid: words("pmcid"),
  arxivId: words("arxivid arxiv"),
  url: words("url link plink embaselink pdflink"),
  type: words("type recordtype itemtype referencetype"),
  formatType: words("formattype"),
  publicationTypes: words("publicationtypes publicationtype documenttype doctype documentidentifier contenttype"),
  language: words("language articlelanguage languageoforiginaldocument langid"),
  keywords: words(`keywords keyword authorkeywords indexkeywords keywordsplus subjects ieeeterms inspeccontrolledterms
    inspecnoncontrolledterms emtreedrugindextermsmajorfocus emtreedrugindexterms emtreemedicalindextermsmajorfocus
    emtreemedicalindexterms manualtags automatictags`),
  mesh: words("mesh meshterms meshheadings"),
  references: words("referenceids"),
  notes: words("notes note annote"),
  citedByCount: words("citedbycount citedby timescited timescitedwoscore articlecitationcount"),
  retracted: words("retracted"),
  access: words("access"),
  fullTextUrl: words("fulltexturl"),
};
const KNOWN = new Set(Object.values(NAMES).flat());

/** A heading in lower-case letters alone, so that "Author(s)", "AUTHORS" and "authors " are one name. */
export const columnName = (heading: string): string =>
  heading
    .normalize("NFD")
    .toLowerCase()
    .replace(/[^a-z0-9]/g, "");

export const isKnownColumn = (name: string): boolean => KNOWN.has(name);

/** Whether this column alone can say which publication a row is. */
export const isIdentifyingColumn = (name: string): boolean =>
  NAMES.title.includes(name) || NAMES.doi.includes(name) || NAMES.pmid.includes(name);

/** A spreadsheet may have dressed a whole number as "2,020", "2020.0" or "2.020E+03". One that it rounded stays so. */
const bareNumber = (text?: string): string | undefined =>
  text
    ?.normalize("NFKC")
    .replace(/^\d\.(\d+)E\+(\d+)$/i, (all, decimals: string, power: string) =>
      decimals.length < Number(power) ? all : String(Number(all)),
    )
    .replace(/^(\d{1,3}(?:[,.' ]\d{3})+|\d+)(?:[.,]00?)?$/, (_, whole: string) => whole.replace(/\D/g, ""));

/** PubMed's CSV has these only within "Eur J Med Genet. 2020 Feb;63(2):103640. doi: …". */
const CITATION =
  /\. (?<date>\d{4}[^;:.]{0,20})(?:;(?<volume>[^(:.]*)(?:\((?<issue>[^)]*)\))?)?(?::(?<pages>\S+?))?\.(?: |$)/;

/** The record in fields that are named in words: a spreadsheet's row, a BibTeX entry or Web of Science's tags. */
export function fromColumns(fields: Fields): RecordInput {
  const get = (column: keyof typeof NAMES) => fields.first(...NAMES[column]);
  const cited = get("citation")?.match(CITATION)?.groups;
  const linked = readLinks(fields.all(...NAMES.url));
  // Cochrane writes "PUBMED 21314913".
  const pmid = bareNumber(get("pmid")?.replace(/^pubmed /i, "")) ?? linked.pmid;
  const publicationTypes = splitList(get("publicationTypes"));
  const citedByCount = bareNumber(get("citedByCount"))?.match(/^\d+$/)?.[0];
  const retracted = get("retracted");
  const authors = [...splitAuthors(get("authors")), ...splitList(get("groupAuthors"))];
  const date = get("date") ?? (get("month") && [get("year"), get("month"), get("day")].join(" ")) ?? cited?.date;
  // EBSCO gives the number of pages in place of the last one.
  const lastByCount = fields.has("firstpage") && Number(get("firstPage")) + Number(get("pageCount")) - 1;
  return {
    id: get("id") ?? linked.vendorId ?? (get("pmid") && pmid && normalizePmid(pmid)),
    title: get("title"),
    abstract: readAbstract(fields.passages(...NAMES.abstract)),
    // Scopus puts its id for the author after each full name.
    authors: authors.map((name) => name.replace(/ \(\d{7,}\)$/, "")),
    affiliations: splitAffiliations(fields.list(...NAMES.affiliations)),
    ...readDate(bareNumber(get("year")), date),
    venue: get("venue"),
    volume: bareNumber(get("volume")) ?? cited?.volume,
    issue: bareNumber(get("issue")) ?? cited?.issue,
    pages: readPages(
      bareNumber(get("firstPage")) ?? cited?.pages,
      bareNumber(get("lastPage")) ?? (lastByCount ? String(lastByCount) : undefined),
    ),
    publisher: get("publisher"),
    ...readStandardNumbers(fields.all(...NAMES.standardNumbers)),
    doi: get("doi") ?? linked.doi,
    pmid,
    pmcid: get("pmcid"),
    arxivId: get("arxivId"),
    url: get("url"),
    type: typeNamed(get("type")) ?? get("type") ?? readType(get("formatType"), publicationTypes),
    publicationTypes,
    language: readLanguages(fields.list(...NAMES.language)),
    keywords: [...new Set(fields.all(...NAMES.keywords).flatMap((text) => splitKeywords(text)))],
    mesh: splitList(get("mesh")),
    references: splitList(get("references")),
    notes: fields.list(...NAMES.notes).flatMap((text) => splitList(text)),
    citedByCount: citedByCount ? Number(citedByCount) : undefined,
    retracted: retracted === undefined ? undefined : /^(?:true|yes|y|1)$/i.test(retracted),
    access: get("access"),
    fullTextUrl: get("fullTextUrl"),
  };
}

/** Embase and Web of Science start each address with its authors, in brackets and parted by semicolons too. */
const splitAffiliations = (texts: string[]): string[] =>
  texts.flatMap((text) =>
    splitList(text.replace(/(?:^|[;,] )(?:\((?=[^()]*[A-Z]\.[;,)])[^()]*\)|\[(?=[^[\]]*,)[^[\]]*\]) (?=\S)/g, ";")),
  );
