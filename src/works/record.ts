import { z } from "zod";

const text = z.string().optional();
const list = z.array(z.string()).optional();

/** What one source said about a publication. An unknown field is left out, never empty. */
export const recordSchema = z.object({
  /** The source's own id. */
  id: z.string(),
  title: text,
  abstract: text,
  /** "Family, Given" where the source tells them apart, else as written. */
  authors: list,
  affiliations: list,
  year: z.number().optional(),
  /** "2020-03" or "2020-03-31", where more than the year is known. */
  date: text,
  venue: text,
  volume: text,
  issue: text,
  pages: text,
  publisher: text,
  issn: text,
  isbn: text,
  /** Bare and in lower case. */
  doi: text,
  pmid: text,
  pmcid: text,
  arxivId: text,
  url: text,
  /** One of `RECORD_TYPES` where the source's type maps to one, else as written. */
  type: text,
  /** The source's finer labels, such as "Randomized Controlled Trial". */
  publicationTypes: list,
  /** English names in lower case, joined by "; ". */
  language: text,
  keywords: list,
  /** Subject headings as MEDLINE writes them; see `parseHeading`. */
  mesh: list,
  /** The source's ids of the records that this one cites. */
  references: list,
  notes: list,
  citedByCount: z.number().optional(),
  retracted: z.boolean().optional(),
  /** Left out when unknown. */
  access: z.enum(["open", "abstract-only"]).optional(),
  fullTextUrl: text,
});
export type SourceRecord = z.infer<typeof recordSchema>;

export const RECORD_TYPES = [
  "article",
  "conference-paper",
  "conference-abstract",
  "preprint",
  "book",
  "chapter",
  "thesis",
  "report",
  "trial-registration",
  "news",
  "web-page",
  "dataset",
] as const;

/** Names a record across sources, as "pubmed/123" or "library:mine/r1". No source id holds a slash. */
export const recordKey = (source: string, id: string): string => `${source}/${id}`;

export function splitRecordKey(key: string): { source: string; id: string } {
  const slash = key.indexOf("/");
  return { source: key.slice(0, slash), id: key.slice(slash + 1) };
}
