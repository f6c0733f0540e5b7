import { z } from "zod";
import { stripMarkup } from "../../text/markup.ts";
import type { SourceRecord } from "../../works/record.ts";
import { toRecord } from "../../works/to-record.ts";
import { maybe, maybeList, maybeNumber, maybeText, readJson } from "../http/replies.ts";

export const FIELDS =
  "externalIds,title,abstract,year,publicationDate,venue,journal,authors,publicationTypes,citationCount,isOpenAccess,openAccessPdf";

const paperSchema = z.lazy(() =>
  z.object({
    /** Null for a reference that was not matched to a paper. */
    paperId: z.string().nullable(),
    externalIds: maybe({ DOI: maybeText, PubMed: maybeText, PubMedCentral: maybeText, ArXiv: maybeText }),
    title: maybeText,
    abstract: maybeText,
    year: maybeNumber,
    publicationDate: maybeText,
    venue: maybeText,
    journal: maybe({ name: maybeText, volume: maybeText, pages: maybeText }),
    authors: maybeList(z.object({ name: maybeText })),
    publicationTypes: maybeList(z.string()),
    citationCount: maybeNumber,
    isOpenAccess: z.boolean().nullish(),
    openAccessPdf: maybe({ url: maybeText }),
  }),
);
const searchSchema = z.lazy(() => z.object({ total: z.number(), token: maybeText, data: maybeList(paperSchema) }));
const batchSchema = z.lazy(() => z.array(paperSchema.nullable()));
const linksSchema = z.lazy(() =>
  z.object({
    next: maybeNumber,
    data: z.array(z.object({ citingPaper: paperSchema.optional(), citedPaper: paperSchema.optional() })).nullable(),
  }),
);

const TYPES = [
  ["Conference", "conference-paper"],
  ["JournalArticle", "article"],
  ["BookSection", "chapter"],
  ["Book", "book"],
  ["Dataset", "dataset"],
] as const;

function recordOf(paper: z.infer<typeof paperSchema>): SourceRecord {
  const { paperId, externalIds: ids, journal, publicationTypes } = paper;
  const fullTextUrl = paper.openAccessPdf?.url || (ids?.ArXiv && `https://arxiv.org/pdf/${ids.ArXiv}`);
  const isClosed = paper.isOpenAccess === false && paper.abstract;
  return toRecord({
    id: paperId,
    title: stripMarkup(paper.title ?? ""),
    abstract: stripMarkup(paper.abstract ?? ""),
    authors: paper.authors?.map(({ name }) => name ?? ""),
    year: paper.year,
    date: paper.publicationDate?.startsWith(String(paper.year ?? "")) ? paper.publicationDate : undefined,
    venue: journal?.name || paper.venue,
    volume: journal?.volume,
    pages: journal?.pages?.replace(/\s+/g, ""),
    doi: ids?.DOI,
    pmid: ids?.PubMed,
    pmcid: ids?.PubMedCentral?.replace(/^(?=\d)/, "PMC"),
    arxivId: ids?.ArXiv,
    url: paperId && `https://www.semanticscholar.org/paper/${paperId}`,
    type: TYPES.find(([theirs]) => publicationTypes?.includes(theirs))?.[1],
    publicationTypes: publicationTypes?.map((type) => type.replace(/(?<=[a-z])(?=[A-Z])/g, " ")),
    citedByCount: paper.citationCount,
    access: fullTextUrl ? "open" : isClosed ? "abstract-only" : undefined,
    fullTextUrl,
  });
}

/** Either search. With no hits, the ranked one sends no `data` at all. */
export function readSearch(body: string) {
  const { total, token, data } = readJson(body, searchSchema);
  return { total, records: (data ?? []).map(recordOf), next: token || null };
}

export const readBatch = (body: string): (SourceRecord | null)[] =>
  readJson(body, batchSchema).map((paper) => paper && recordOf(paper));

/** `records` is null when the publisher withholds the list. */
export function readLinks(body: string) {
  const { next, data } = readJson(body, linksSchema);
  const papers = data?.flatMap(({ citingPaper, citedPaper }) => citingPaper ?? citedPaper ?? []);
  return {
    records: papers?.filter(({ paperId }) => paperId).map(recordOf) ?? null,
    // These are scraps of reference lists, and often not publications at all.
    unmatched: papers?.filter(({ paperId }) => !paperId).length ?? 0,
    next: next ?? null,
  };
}
