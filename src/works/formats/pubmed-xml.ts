import { languageName } from "../languages.ts";
import type { SourceRecord } from "../record.ts";
import { toRecord } from "../to-record.ts";
import { readDate } from "./dates.ts";
import type { XmlElement } from "./xml-elements.ts";
import { elementAt, elementsAt, textAt, textOf } from "./xml-paths.ts";

/** The elements of a `PubmedArticleSet` that are records. */
export const PUBMED_RECORD_ELEMENTS = ["PubmedArticle", "PubmedBookArticle"];

function dateOf(published: XmlElement | undefined): { year?: string; date?: string } {
  const parts = ["Year", "Month", "Day"].flatMap((name) => textAt(published, name) ?? []);
  // A MedlineDate is free text, such as "1998 Dec-1999 Jan", and gives only its year.
  return parts.length > 0 ? readDate(parts.join(" ")) : { year: textAt(published, "MedlineDate") };
}

function authorsOf(holder: XmlElement | undefined): XmlElement[] {
  return elementsAt(holder, "AuthorList")
    .filter((list) => list.attributes.Type !== "editors")
    .flatMap((list) => elementsAt(list, "Author"))
    .filter((author) => author.attributes.ValidYN !== "N");
}

const nameOf = (author: XmlElement): string =>
  textAt(author, "CollectiveName") ??
  [textAt(author, "LastName"), textAt(author, "ForeName") ?? textAt(author, "Initials")].filter(Boolean).join(", ");

function labelledText(part: XmlElement): string {
  const label = part.attributes.Label;
  return label && label !== "UNLABELLED" ? `${label}: ${textOf(part)}` : textOf(part);
}

const headingOf = (heading: XmlElement): string =>
  [...elementsAt(heading, "DescriptorName"), ...elementsAt(heading, "QualifierName")]
    .map((part) => (part.attributes.MajorTopicYN === "Y" ? "*" : "") + textOf(part))
    .join("/");

function idAmong(ids: XmlElement[], type: string): string | undefined {
  const found = ids.find(({ attributes }) => (attributes.IdType ?? attributes.EIdType) === type);
  return found && textOf(found);
}

function typeOf(book: XmlElement | undefined, title: string | undefined, publicationTypes: string[]): string {
  if (book) return title ? "chapter" : "book";
  return publicationTypes.includes("Preprint") ? "preprint" : "article";
}

/** The record in one of `PUBMED_RECORD_ELEMENTS`. Its id is the PMID. */
export function pubmedRecord(element: XmlElement): SourceRecord {
  const citation = elementAt(element, "MedlineCitation") ?? elementAt(element, "BookDocument");
  const article = elementAt(citation, "Article") ?? citation;
  const data = elementAt(element, "PubmedData") ?? elementAt(element, "PubmedBookData");
  const book = elementAt(citation, "Book");
  const issue = elementAt(article, "Journal", "JournalIssue");
  const pmid = textAt(citation, "PMID");
  const title = textAt(article, "ArticleTitle")?.replace(/^\[Not Available\]\.?$/, "") || undefined;
  const own = authorsOf(article);
  const authors = own.length > 0 ? own : authorsOf(book);
  const ids = [
    ...elementsAt(data, "ArticleIdList", "ArticleId"),
    ...elementsAt(citation, "ArticleIdList", "ArticleId"),
    ...elementsAt(article, "ELocationID").filter(({ attributes }) => attributes.ValidYN !== "N"),
  ];
  const publicationTypes = elementsAt(elementAt(article, "PublicationTypeList") ?? article, "PublicationType").map(
    textOf,
  );
  const abstract = elementAt(article, "Abstract") ?? elementAt(citation, "OtherAbstract");
  const comments = elementsAt(citation, "CommentsCorrectionsList", "CommentsCorrections");
  return toRecord({
    id: pmid,
    pmid,
    title: title ?? textAt(article, "VernacularTitle") ?? textAt(book, "BookTitle"),
    abstract: elementsAt(abstract, "AbstractText").map(labelledText).join(" "),
    authors: authors.map(nameOf),
    affiliations: [
      ...new Set(authors.flatMap((author) => elementsAt(author, "AffiliationInfo", "Affiliation")).map(textOf)),
    ],
    ...dateOf(elementAt(citation, "ContributionDate") ?? elementAt(issue ?? book, "PubDate")),
    venue: textAt(article, "Journal", "Title") ?? (title && textAt(book, "BookTitle")),
    volume: textAt(issue, "Volume"),
    issue: textAt(issue, "Issue"),
    pages: textAt(article, "Pagination", "MedlinePgn") ?? textAt(article, "Pagination", "StartPage"),
    publisher: textAt(book, "Publisher", "PublisherName"),
    issn: textAt(article, "Journal", "ISSN"),
    isbn: textAt(book, "Isbn"),
    doi: idAmong(ids, "doi"),
    pmcid: idAmong(ids, "pmc"),
    url: pmid && `https://pubmed.ncbi.nlm.nih.gov/${pmid}/`,
    type: typeOf(book, title, publicationTypes),
    publicationTypes,
    language: elementsAt(article, "Language").map(textOf).map(languageName).join("; "),
    keywords: elementsAt(citation, "KeywordList", "Keyword").map(textOf),
    mesh: elementsAt(citation, "MeshHeadingList", "MeshHeading").map(headingOf),
    references: elementsAt(data, "ReferenceList", "Reference", "ArticleIdList").flatMap(
      (list) => idAmong(elementsAt(list, "ArticleId"), "pubmed") ?? [],
    ),
    retracted: comments.some(({ attributes }) => attributes.RefType === "RetractionIn") || undefined,
  });
}
