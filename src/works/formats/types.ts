import type { RECORD_TYPES, SourceRecord } from "../record.ts";

type RecordType = (typeof RECORD_TYPES)[number];

interface TypeNames {
  ris: string;
  bibtex: string;
  csl: string;
  endnote: string;
  endnoteNumber: number;
}

const names = (ris: string, bibtex: string, csl: string, endnote: string, endnoteNumber: number): TypeNames => ({
  ris,
  bibtex,
  csl,
  endnote,
  endnoteNumber,
});

const ARTICLE = names("JOUR", "article", "article-journal", "Journal Article", 17);
const GENERIC = names("GEN", "misc", "document", "Generic", 13);

const WRITTEN_AS = new Map<string, TypeNames>(
  Object.entries({
    article: ARTICLE,
    "conference-paper": names("CPAPER", "inproceedings", "paper-conference", "Conference Paper", 47),
    // Most are printed in a journal's supplement, and reference managers have no type that keeps those fields.
    "conference-abstract": ARTICLE,
    preprint: names("UNPB", "unpublished", "article", "Unpublished Work", 34),
    book: names("BOOK", "book", "book", "Book", 6),
    chapter: names("CHAP", "incollection", "chapter", "Book Section", 5),
    thesis: names("THES", "phdthesis", "thesis", "Thesis", 32),
    report: names("RPRT", "techreport", "report", "Report", 27),
    "trial-registration": GENERIC,
    news: names("NEWS", "article", "article-newspaper", "Newspaper Article", 23),
    "web-page": names("ELEC", "misc", "webpage", "Web Page", 12),
    dataset: names("DATA", "misc", "dataset", "Dataset", 59),
  } satisfies Record<RecordType, TypeNames>),
);

/** What each format calls this record's type. */
export const typeNamesOf = ({ type, venue }: SourceRecord): TypeNames =>
  WRITTEN_AS.get(type ?? "") ?? (venue ? ARTICLE : GENERIC);

/** What formats and vendors call each type, in lower-case letters alone. */
const READ_FROM: Record<RecordType, string> = {
  article: `jour ejour jfull mgzn inpr j article articles journal journalarticle articlejournal electronicarticle
    articleinpress magazinearticle articlemagazine review academicjournal ieeejournals ieeemagazines`,
  "conference-paper": `conf cpaper c inproceedings conference conferencepaper paperconference proceedingspaper
    conferenceproceeding conferenceproceedings ieeeconferences`,
  "conference-abstract": "conferenceabstract meetingabstract",
  preprint: "preprint",
  book: "book ebook edbook b editedbook proceedings",
  chapter: "chap echap chapter inbook incollection booksection bookchapter",
  thesis: "thes thesis phdthesis mastersthesis dissertation dissertationthesis",
  report: "rprt report techreport",
  "trial-registration": "trialregistration trialregistryrecord",
  news: "news newspaperarticle articlenewspaper",
  "web-page": "elec web webpage online blog postweblog",
  dataset: "data dataset",
};
const TYPES = new Map(
  Object.entries(READ_FROM).flatMap(([type, labels]) => labels.split(/\s+/).map((label) => [label, type] as const)),
);

export const typeNamed = (label = ""): string | undefined => TYPES.get(label.toLowerCase().replace(/[^a-z]/g, ""));

/** Vendors export nearly everything as an article or a book, and say what it really is in a finer label. */
export function readType(formatType: string | undefined, labels: readonly string[] = []): string | undefined {
  const type = typeNamed(formatType);
  if (labels.length === 0) return type;
  const finer = labels.map(typeNamed).filter((found) => found !== undefined);
  // A book that is labelled "Review" is still no article.
  if (type === "book" && finer[0] === "article") return type;
  const decisive = finer.find((found) => ["conference-abstract", "preprint", "trial-registration"].includes(found));
  return decisive ?? (type && type !== "article" && type !== "book" ? type : (finer[0] ?? type));
}
